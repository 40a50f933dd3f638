//! A screen without a board of its own.

use ratatui::layout::{Rect, Size};

use super::window::{gap_if, split_window};
use crate::engine::Shape;
use crate::tui::area::{above, after, below, bottom, centred, left, row};

const MESSAGE_ROWS: u16 = 2;
const WIDEST_WITH_ROW: u16 = 120;
/// A list with nothing beside it can be this much wider.
const EXTRA_LIST_WIDTH: u16 = 7;
const GAP_BEFORE_PREVIEW: u16 = 3;
/// The smallest checkerboard.
const NARROWEST_PREVIEW: u16 = 24;

pub struct Page {
    pub title: Rect,
    pub body: Rect,
    pub message: Rect,
}

impl Page {
    pub fn new(window: Rect, widest: u16) -> Page {
        let [screen, _] = split_window(window);
        let gap = gap_if(screen.height >= 18);
        let margin = gap_if(screen.height >= 30) + gap_if(screen.height >= 45);
        let page = below(centred(screen, widest), margin);
        Page {
            title: row(page, 0),
            body: above(below(page, 1 + gap), MESSAGE_ROWS + gap_if(screen.height >= 21)),
            message: bottom(page, MESSAGE_ROWS),
        }
    }

    /// Like `with_preview`, but a row is shown under the list, which is of this size.
    pub fn with_board(window: Rect, shape: Shape, list: Size) -> (Page, Rect) {
        if !shape.is_row() {
            return Page::with_preview(window, list.width);
        }
        let page = Page::new(window, WIDEST_WITH_ROW);
        let preview = below(page.body, list.height + 1);
        (Page { body: left(page.body, list.width + EXTRA_LIST_WIDTH), ..page }, preview)
    }

    /// With a list of `list_width` as its body, and room for a board beside that. In a narrow window
    /// the list has it all.
    pub fn with_preview(window: Rect, list_width: u16) -> (Page, Rect) {
        // A checkerboard is a little over twice as many columns as rows.
        let mut page = Page::new(window, list_width + GAP_BEFORE_PREVIEW + 2 * window.height);
        let preview = after(page.body, list_width + GAP_BEFORE_PREVIEW);
        if preview.width < NARROWEST_PREVIEW {
            return (page, Rect::default());
        }
        page.body = left(page.body, list_width);
        (page, preview)
    }
}
