//! The engine's lines, best first: a move, its value, and how play would go on.

use ratatui::layout::Rect;

use crate::engine::search::Line;
use crate::engine::{Move, Position};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::Input;
use crate::words;

const VALUE_WIDTH: u16 = 7;
/// From this width up, a value names the side that it favours.
const WIDTH_FOR_SIDES: u16 = 48;
const WIDTH_WITH_SIDE: u16 = 13;

/// A click on a line plays its first move.
pub fn draw(canvas: &mut Canvas, area: Rect, position: &Position, lines: &[Line]) {
    let longest = lines.iter().map(|line| width(&line.first().to_string())).max().unwrap_or(0);
    let move_width = (longest + 1).min(area.width / 2);
    for (place, (line, area)) in lines.iter().zip(area.rows()).enumerate() {
        canvas.on_click(area, Input::Move(line.first()));
        let [move_ink, value_ink] =
            if place == 0 { [Ink::Strong, Ink::Accent] } else { [Ink::Text; 2] };
        canvas.text(left(area, move_width), &line.first().to_string(), move_ink);
        let rest = after(area, move_width);
        let (value, value_width) = if area.width >= WIDTH_FOR_SIDES {
            (words::coach::brief_with_side(position, line.value), WIDTH_WITH_SIDE)
        } else {
            (words::coach::brief(line.value), VALUE_WIDTH)
        };
        canvas.text_right(left(rest, value_width), &value, value_ink);
        let rest = after(rest, value_width + 2);
        let replies = &line.moves[1..];
        let mut whole_moves = (0..=replies.len()).rev().map(|count| Move::list(&replies[..count]));
        let shown = whole_moves.find(|text| width(text) <= rest.width).unwrap_or_default();
        canvas.text(rest, &shown, Ink::Muted);
    }
}
