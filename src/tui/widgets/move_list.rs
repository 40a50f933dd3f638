//! Numbered moves in two columns.

use ratatui::layout::Rect;

use super::list::window;
use crate::engine::game::Node;
use crate::engine::{Game, Move, Side};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::Input;
use crate::words;

const WIDEST_COLUMN: u16 = 14;
/// From this width up, numbers have three digits and a dot.
const ROOM_FOR_NUMBERS: u16 = 24;
/// Below this width, moves with signs need a row each.
const ROOM_FOR_SIGNS: u16 = 19;

pub struct Listed {
    /// `None` where the board is set up afresh.
    played: Option<Move>,
    /// An annotation, such as `?!`.
    sign: String,
    ink: Ink,
}

impl Listed {
    pub fn plain(node: &Node, ink: Ink) -> Listed {
        Listed::signed(node, "", ink)
    }

    pub fn signed(node: &Node, sign: impl Into<String>, ink: Ink) -> Listed {
        Listed { played: node.played(), sign: sign.into(), ink }
    }

    /// A chain that is too long gives only its ends.
    fn text(&self, room: u16) -> String {
        let Some(played) = self.played else { return words::moves::SET_UP.to_owned() };
        let whole = format!("{played}{}", self.sign);
        if width(&whole) <= room || played.captures() < 2 {
            whole
        } else {
            format!("{}{}", played.ends(), self.sign)
        }
    }
}

/// `moves` are steps of `game`, from the one played at `first_ply` on. A click on one sends the ply
/// that it is played at, and `current` is such a ply too.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    moves: &[Listed],
    first_ply: usize,
    current: Option<usize>,
) {
    let is_cramped =
        area.width < ROOM_FOR_SIGNS && moves.iter().any(|listed| !listed.sign.is_empty());
    let per_row: usize = if is_cramped { 1 } else { 2 };
    let has_full_numbers = area.width >= ROOM_FOR_NUMBERS;
    let number_width = if has_full_numbers { 5 } else { 3 };
    let column_width =
        (area.width.saturating_sub(number_width) / per_row as u16).min(WIDEST_COLUMN);

    // Slots count from the first player's first move, which a game from a set-up may lack.
    let lead = usize::from(game.start().side() == Side::Second);
    let first_row = (lead + first_ply) / per_row;
    let rows = (lead + first_ply + moves.len()).div_ceil(per_row) - first_row;
    let focus = (lead + current.unwrap_or(0).max(first_ply)) / per_row - first_row;
    for (shown, line) in window(rows, focus, area.height).zip(area.rows()) {
        let first_slot = (first_row + shown) * per_row;
        if first_slot.is_multiple_of(2) {
            let number = first_slot / 2 + 1;
            let label = if has_full_numbers {
                format!("{number:>3}.")
            } else {
                format!("{:>2}", number % 100)
            };
            canvas.text(left(line, number_width), &label, Ink::Muted);
        }
        for column in 0..per_row {
            let Some(index) = (first_slot + column).checked_sub(lead + first_ply) else { continue };
            let Some(listed) = moves.get(index) else { continue };
            let text = listed.text(column_width.saturating_sub(1));
            let cell = after(line, number_width + column_width * column as u16);
            let cell = left(cell, column_width.min(width(&text)));
            if current == Some(first_ply + index) {
                canvas.fill(cell, canvas.look.theme.selection);
                let colour = if listed.ink == Ink::Text { Ink::Accent } else { listed.ink };
                canvas.text(cell, &text, Ink::Bold(colour.colour(&canvas.look.theme)));
            } else {
                canvas.text(cell, &text, listed.ink);
            }
            canvas.on_click(cell, Input::Row(first_ply + index));
        }
    }
}
