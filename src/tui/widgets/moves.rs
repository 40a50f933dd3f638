//! Moves as text: a numbered list, a tree of variations, and the engine's best lines.

use std::ops::Range;

use ratatui::layout::Rect;

use super::list::window;
use crate::engine::game::{Node, NodeId, OutlineRow};
use crate::engine::search::Line;
use crate::engine::{Game, Move, Position, Side};
use crate::tui::area::{after, left, right};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::Input;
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
pub fn draw_list(canvas: &mut Canvas, area: Rect, game: &Game, plies: Range<usize>) {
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

pub fn draw_tree(canvas: &mut Canvas, area: Rect, game: &Game, signs: Signs) {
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

const VALUE_WIDTH: u16 = 7;
/// From this width up, a value names the side that it favours.
const WIDTH_FOR_SIDES: u16 = 48;
const WIDTH_WITH_SIDE: u16 = 13;

/// A click on a line plays its first move.
pub fn draw_best_lines(canvas: &mut Canvas, area: Rect, position: &Position, lines: &[Line]) {
    let longest = lines.iter().map(|line| width(&line.first().to_string())).max().unwrap_or(0);
    let move_width = (longest + 1).min(area.width / 2);
    for (place, (line, area)) in lines.iter().zip(area.rows()).enumerate() {
        canvas.on_click(area, Input::Move(line.first()));
        let [move_ink, value_ink] =
            if place == 0 { [Ink::Strong, Ink::Accent] } else { [Ink::Text; 2] };
        canvas.text(left(area, move_width), &line.first().to_string(), move_ink);
        let rest = after(area, move_width);
        let (value, value_width) = if area.width >= WIDTH_FOR_SIDES {
            (words::assessment::brief_with_side(position, line.value), WIDTH_WITH_SIDE)
        } else {
            (words::assessment::brief(line.value), VALUE_WIDTH)
        };
        canvas.text_right(left(rest, value_width), &value, value_ink);
        let rest = after(rest, value_width + 2);
        let replies = &line.moves[1..];
        let mut whole_moves = (0..=replies.len()).rev().map(|count| Move::list(&replies[..count]));
        let shown = whole_moves.find(|text| width(text) <= rest.width).unwrap_or_default();
        canvas.text(rest, &shown, Ink::Muted);
    }
}
