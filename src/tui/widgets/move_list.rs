//! Numbered moves in two columns.

use std::ops::Range;

use ratatui::layout::Rect;

use super::list::window;
use crate::engine::game::Node;
use crate::engine::{Game, Move, Side};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::words;

const WIDEST_COLUMN: u16 = 14;
/// From this width up, numbers have three digits and a dot.
const WIDTH_FOR_NUMBERS: u16 = 24;

/// The widths in a list of moves.
#[derive(Clone, Copy)]
pub struct Columns {
    pub number: u16,
    pub step: u16,
}

impl Columns {
    pub fn of(area: Rect) -> Columns {
        let number = if area.width >= WIDTH_FOR_NUMBERS { 5 } else { 3 };
        Columns { number, step: (area.width.saturating_sub(number) / 2).min(WIDEST_COLUMN) }
    }

    /// `slot` counts plies from the first player's first move, which a game from a set-up may lack.
    pub fn draw_number(self, canvas: &mut Canvas, line: Rect, slot: usize) {
        let number = slot / 2 + 1;
        let label =
            if self.number > 3 { format!("{number:>3}.") } else { format!("{:>2}", number % 100) };
        canvas.text(left(line, self.number), &label, Ink::Muted);
    }
}

/// A chain of jumps that is wider than `max_width` is shortened to its ends.
pub fn move_text(played: Move, sign: &str, max_width: u16) -> String {
    let whole = format!("{played}{sign}");
    if width(&whole) <= max_width || played.captures() < 2 {
        whole
    } else {
        format!("{}{sign}", played.ends())
    }
}

pub fn step_text(node: &Node, sign: &str, max_width: u16) -> String {
    node.played()
        .map_or(words::moves::SET_UP.to_owned(), |played| move_text(played, sign, max_width))
}

/// Draws a move at the start of `line`. Returns the cells that it takes.
pub fn draw_step(canvas: &mut Canvas, line: Rect, text: &str, ink: Ink, is_current: bool) -> Rect {
    let cell = left(line, width(text));
    if is_current {
        canvas.fill(cell, canvas.look.theme.selection);
        let colour = if ink == Ink::Text { Ink::Accent } else { ink };
        canvas.text(cell, text, Ink::Bold(colour.colour(&canvas.look.theme)));
    } else {
        canvas.text(cell, text, ink);
    }
    cell
}

/// Draws the moves at `plies` of the cursor's line. Those past the cursor are dim.
pub fn draw(canvas: &mut Canvas, area: Rect, game: &Game, plies: Range<usize>) {
    let columns = Columns::of(area);
    let lead = usize::from(game.start().side() == Side::Second);
    let steps = game.line().skip(1).enumerate().take(plies.end).skip(plies.start);
    let steps: Vec<(usize, &Node)> = steps.collect();
    let rows: Vec<_> = steps.chunk_by(|(a, _), (b, _)| (lead + a) / 2 == (lead + b) / 2).collect();
    let focus = rows.iter().rposition(|row| row[0].0 < game.ply()).unwrap_or(0);
    for (row, line) in rows[window(rows.len(), focus, area.height)].iter().zip(area.rows()) {
        columns.draw_number(canvas, line, lead + row[0].0);
        for &(ply, node) in *row {
            let cell = after(line, columns.number + columns.step * ((lead + ply) % 2) as u16);
            let text = step_text(node, "", columns.step.saturating_sub(1));
            let ink = if ply < game.ply() { Ink::Text } else { Ink::Muted };
            draw_step(canvas, left(cell, columns.step), &text, ink, ply + 1 == game.ply());
        }
    }
}
