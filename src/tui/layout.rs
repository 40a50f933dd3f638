//! Where things go, as pure functions of the window's size.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use super::area::{below, centred, left, row, top};
use super::board::Geometry;
use super::look::Look;
use crate::engine::Shape;

pub const MIN_SIZE: Size = Size::new(40, 12);
/// From this width up there is room for margins, and for every key in the bar.
pub const ROOMY_WIDTH: u16 = 64;
const WIDEST_PANEL: u16 = 46;
const MESSAGE_ROWS: u16 = 2;

/// One row or column if there is room for it.
pub fn gap_if(has_room: bool) -> u16 {
    has_room.into()
}

/// What a screen may draw on, and the key bar's row.
pub fn split_window(window: Rect) -> [Rect; 2] {
    let [screen, key_bar] = Layout::vertical([Fill(1), Length(1)]).areas(window);
    [screen.inner(Margin::new(gap_if(window.width >= ROOMY_WIDTH), 0)), key_bar]
}

/// A screen without a board.
pub struct Page {
    pub title: Rect,
    pub body: Rect,
    pub message: Rect,
}

impl Page {
    pub fn new(window: Rect, widest: u16) -> Page {
        let [screen, _] = split_window(window);
        let gap = gap_if(screen.height >= 18);
        let rows = Layout::vertical([Length(1), Length(gap), Fill(1), Length(MESSAGE_ROWS)]);
        let [title, _, body, message] = rows.areas(centred(screen, widest));
        Page { title, body, message }
    }
}

/// A screen with a board. The panel is beside a checkerboard, and below a row.
pub struct Scene {
    pub title: Rect,
    pub board: Geometry,
    pub message: Rect,
    pub panel: Rect,
    pub is_panel_below: bool,
}

impl Scene {
    pub fn new(window: Rect, shape: Shape, look: &Look) -> Scene {
        let [screen, _] = split_window(window);
        let [title, body] = Layout::vertical([Length(1), Fill(1)]).areas(screen);
        match shape {
            Shape::Row(_) => Scene::stacked(title, body, shape, look),
            Shape::Checkerboard => Scene::side_by_side(title, body, shape, look),
        }
    }

    fn stacked(title: Rect, body: Rect, shape: Shape, look: &Look) -> Scene {
        const TALLEST_PANEL: u16 = 18;
        const LEAST_BELOW_BOARD: u16 = 5;
        let body = below(body, body.height.saturating_sub(TALLEST_PANEL) / 4);
        let board_rows = body.height.saturating_sub(LEAST_BELOW_BOARD).min(body.height * 3 / 5);
        let board = Geometry::fit(shape, top(body, board_rows), look);
        let width = board.area.width.clamp(76, 120);
        let rows = Layout::vertical([Length(board.area.height), Length(MESSAGE_ROWS), Fill(1)]);
        let [_, message, panel] =
            rows.spacing(gap_if(body.height >= 20)).areas(centred(body, width));
        Scene {
            title: centred(title, width),
            board: board.moved_to(centred(body, board.area.width).as_position()),
            message,
            panel: top(panel, TALLEST_PANEL),
            is_panel_below: true,
        }
    }

    fn side_by_side(title: Rect, body: Rect, shape: Shape, look: &Look) -> Scene {
        let (narrowest_panel, gap) = match body.width {
            ..58 => (15, 1),
            58..76 => (16, 1),
            _ => (28, 2),
        };
        let above_message = top(body, body.height.saturating_sub(1));
        let room = left(above_message, body.width.saturating_sub(narrowest_panel + gap));
        let board = Geometry::fit(shape, room, look);
        let size = board.area.as_size();
        let spare_rows = body.height.saturating_sub(size.height);
        let body = centred(body, size.width + gap + WIDEST_PANEL);
        let body = below(body, spare_rows.saturating_sub(MESSAGE_ROWS) / 2);
        let rows =
            Layout::vertical([Length(size.height), Fill(1)]).spacing(gap_if(spare_rows >= 4));
        let [beside, message] = rows.areas(body);
        let [_, panel] =
            Layout::horizontal([Length(size.width), Fill(1)]).spacing(gap).areas(beside);
        Scene {
            title: row(Rect { y: title.y, ..body }, 0),
            board: board.moved_to(body.as_position()),
            message: top(message, MESSAGE_ROWS + 1),
            panel,
            is_panel_below: false,
        }
    }

    /// The panel in two parts: the first `rows` and the rest, or side by side below a row.
    pub fn split_panel(&self, rows: u16) -> [Rect; 2] {
        let panel = self.panel;
        if !self.is_panel_below {
            return Layout::vertical([Length(rows), Fill(1)]).areas(panel);
        }
        let gap = if panel.width > 60 { 3 } else { 1 };
        let first = (panel.width * 11 / 20).saturating_sub(gap);
        Layout::horizontal([Length(first), Fill(1)]).spacing(gap).areas(panel)
    }
}
