//! A game's moves, with each variation under the move that it replaces. Every move can be clicked.

use ratatui::layout::Rect;

use super::list::window;
use super::move_list::{Columns, draw_step, step_text};
use crate::engine::Game;
use crate::engine::game::{NodeId, OutlineRow};
use crate::tui::area::{after, left, right};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::Input;
use crate::words;

/// A variation's indent is at most the width divided by this.
const DEEPEST_INDENT: u16 = 3;
const WIDTH_FOR_COMMENT: u16 = 36;

/// Gives a review's sign for a move, which is shown in place of the one written on it.
type Signs<'a> = &'a dyn Fn(NodeId) -> Option<&'static str>;

struct Tree<'a> {
    game: &'a Game,
    signs: Signs<'a>,
    columns: Columns,
    /// Nodes that repeat a line's last move only so that a variation can go on from there.
    repeats: Vec<NodeId>,
}

pub fn draw(canvas: &mut Canvas, area: Rect, game: &Game, signs: Signs) {
    let rows = game.outline();
    let repeats = rows.iter().filter(|row| row.is_sequel).map(|row| row.steps[0]).collect();
    let tree = Tree { game, signs, columns: Columns::of(area), repeats };
    let current = rows.iter().position(|row| row.steps.contains(&game.cursor()));
    // The row below matters more than the one above: it may hold the variations.
    let focus = current.map_or(0, |row| row + usize::from(area.height == 2));
    for (place, line) in window(rows.len(), focus, area.height).zip(area.rows()) {
        if current == Some(place) && canvas.look.has_colour() {
            canvas.fill(line, canvas.look.theme.panel);
        }
        match &rows[place] {
            row if row.depth == 0 => tree.main_row(canvas, line, row),
            row => tree.variation_row(canvas, line, row),
        }
    }
}

impl Tree<'_> {
    fn sign(&self, step: NodeId) -> &str {
        (self.signs)(step).unwrap_or(self.game.node(step).notes.sign())
    }

    fn text(&self, step: NodeId, max_width: u16) -> String {
        if self.repeats.contains(&step) {
            return format!("then{}", self.sign(step));
        }
        step_text(self.game.node(step), self.sign(step), max_width)
    }

    /// Draws one move. Returns the rest of the line, less a space.
    fn step(&self, canvas: &mut Canvas, line: Rect, step: NodeId, max_width: u16) -> Rect {
        let ink = match self.sign(step) {
            "?!" => Ink::Accent,
            "?" | "??" => Ink::Bad,
            _ if self.game.node(step).notes.comments().next().is_some() => Ink::Good,
            _ => Ink::Text,
        };
        let cell =
            draw_step(canvas, line, &self.text(step, max_width), ink, step == self.game.cursor());
        canvas.on_click(cell, Input::Node(step));
        after(line, cell.width + 1)
    }

    fn main_row(&self, canvas: &mut Canvas, line: Rect, row: &OutlineRow) {
        let Columns { number, step: column } = self.columns;
        self.columns.draw_number(canvas, line, row.slot);
        let mut rest = after(line, number);
        for (&step, slot) in row.steps.iter().zip(row.slot..) {
            if slot % 2 == 1 {
                if slot == row.slot {
                    canvas.text(rest, "…", Ink::Muted);
                }
                rest = rest.intersection(after(line, number + column));
            }
            rest = self.step(canvas, rest, step, column.saturating_sub(1));
        }
    }

    /// Draws as many of a variation's moves as fit, including the cursor's, and its first comment.
    fn variation_row(&self, canvas: &mut Canvas, line: Rect, row: &OutlineRow) {
        let steps_in = if self.columns.number > 3 { 2 } else { 1 };
        let indent =
            self.columns.number.max(3) - 2 + (row.depth as u16 - 1).saturating_mul(steps_in);
        let indent = (indent + 2 * (steps_in - 1)).min(line.width / DEEPEST_INDENT);
        let branch = if row.is_last { "└" } else { "├" };
        let mut rest = after(canvas.text(after(line, indent), branch, Ink::Muted), 1);

        let comments = row.steps.iter().flat_map(|&step| self.game.node(step).notes.comments());
        let comment = words::files::comments(comments.take(1));
        let has_comment = !comment.is_empty() && rest.width >= WIDTH_FOR_COMMENT;
        let comment_width = if has_comment { width(&comment).min(rest.width / 2) } else { 0 };
        canvas.text(right(rest, comment_width), &comment, Ink::Muted);
        rest.width -= comment_width + 2 * u16::from(has_comment);

        let max_width = rest.width.saturating_sub(2);
        let length = |step: &NodeId| width(&self.text(*step, max_width)) + 1;
        let cursor = row.steps.iter().position(|&step| step == self.game.cursor()).unwrap_or(0);
        let mut used = 0;
        let fits = |step: &&NodeId| {
            used += length(step);
            used <= max_width
        };
        let shown_to_cursor = row.steps[..=cursor].iter().rev().take_while(fits).count().max(1);
        let first = cursor + 1 - shown_to_cursor;
        if first > 0 {
            rest = canvas.text(rest, "…", Ink::Muted);
        }
        for (place, &step) in row.steps.iter().enumerate().skip(first) {
            if length(&step) > rest.width + 1 && place > cursor {
                canvas.text(left(rest, 1), "…", Ink::Muted);
                return;
            }
            rest = self.step(canvas, rest, step, max_width);
        }
    }
}
