//! Where things go, as pure functions of the window's size.

use ratatui::layout::{Margin, Rect, Size};

use super::board::Geometry;
use super::canvas::{after, below, left, row, top};
use super::look::Look;
use crate::legacy::engine::Shape;

pub const MIN_SIZE: Size = Size::new(40, 12);
const WIDEST_PANEL: u16 = 46;

/// `width` columns in the middle of `area`.
pub fn centred(area: Rect, width: u16) -> Rect {
    left(after(area, area.width.saturating_sub(width) / 2), width)
}

/// Everything but the key bar's row and a margin.
pub fn usable(area: Rect) -> Rect {
    top(area, area.height.saturating_sub(1)).inner(Margin::new(u16::from(area.width >= 64), 0))
}

/// A screen without a board.
pub struct Page {
    pub title: Rect,
    pub body: Rect,
    pub message: Rect,
}

impl Page {
    pub fn new(area: Rect, widest: u16) -> Page {
        let area = centred(usable(area), widest);
        let (gap, message_rows) = (u16::from(area.height >= 18), 2);
        let rest = below(area, 1 + gap);
        let body = top(rest, rest.height.saturating_sub(message_rows));
        Page { title: row(area, 0), body, message: below(rest, body.height) }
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
    pub fn new(area: Rect, shape: Shape, look: &Look) -> Scene {
        let area = usable(area);
        let body = below(area, 1);
        if let Shape::Row(_) = shape {
            let body = below(body, body.height.saturating_sub(18) / 4);
            let board = Geometry::fit(
                shape,
                top(body, body.height.saturating_sub(5).min(body.height * 3 / 5)),
                look,
            );
            let width = board.area.width.clamp(76, 120);
            let gap = u16::from(body.height >= 20);
            let rest = centred(below(body, board.area.height + gap), width);
            let board = board.moved_to(centred(body, board.area.width).as_position());
            let panel = top(below(rest, 2 + gap), 18);
            return Scene {
                title: centred(row(area, 0), width),
                board,
                message: top(rest, 2),
                panel,
                is_panel_below: true,
            };
        }
        let (least_panel, gap) = match area.width {
            ..58 => (15, 1),
            58..76 => (16, 1),
            _ => (28, 2),
        };
        let room = left(
            top(body, body.height.saturating_sub(1)),
            area.width.saturating_sub(least_panel + gap),
        );
        let board = Geometry::fit(shape, room, look);
        let size = board.area.as_size();
        let body = centred(body, size.width + gap + WIDEST_PANEL);
        let spare = body.height.saturating_sub(size.height);
        let body = below(body, spare.saturating_sub(2) / 2);
        Scene {
            title: Rect { y: area.y, height: 1, ..body },
            board: board.moved_to(body.as_position()),
            message: top(below(body, size.height + u16::from(spare >= 4)), 3),
            panel: top(after(body, size.width + gap), size.height),
            is_panel_below: false,
        }
    }

    /// The panel in two parts: the first `rows` and the rest, or side by side below a row.
    pub fn split_panel(&self, rows: u16) -> (Rect, Rect) {
        let panel = self.panel;
        if self.is_panel_below {
            let first = panel.width * 11 / 20;
            (left(panel, first - 1 - u16::from(panel.width > 60) * 2), after(panel, first))
        } else {
            (top(panel, rows), below(panel, rows))
        }
    }
}
