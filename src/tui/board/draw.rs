//! Puts a board on the canvas, and tells the mouse where its squares are.

use ratatui::layout::{Position, Rect};

use super::geometry::Geometry;
use super::view::BoardView;
use super::{checkerboard, stones};
use crate::engine::Shape;
use crate::tui::canvas::Canvas;
use crate::tui::keymap::Input;

/// A board that is only looked at.
pub fn paint(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    let geometry = geometry.showing(view.is_flipped(), view.focus);
    let picture = match view.shape {
        Shape::Row(_) => stones::paint(canvas.look, &geometry, view),
        Shape::Checkerboard => checkerboard::paint(canvas.look, &geometry, view),
    };
    canvas.picture(&picture);
}

pub fn draw(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    paint(canvas, geometry, view);
    for (square, cells) in geometry.showing(view.is_flipped(), view.focus).in_sight() {
        let shared_row = u16::from(geometry.is_staggered);
        canvas.on_click(Rect { height: cells.height + shared_row, ..cells }, Input::Square(square));
        if square == view.focus {
            let middle = cells.x + (cells.width - 1) / 2;
            canvas.focus(Position::new(middle, cells.y + (cells.height - 1) / 2));
        }
    }
}
