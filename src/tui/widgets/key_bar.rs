//! The keys on show: a line at the foot of the screen, or a block beside a board. Each can be clicked.

use ratatui::layout::Rect;

use crate::tui::area::{after, centred, left, row};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::{Arrows, Command, Input, Trigger};
use crate::tui::layout::WIDE_WINDOW;

const MOST_KEYS: usize = 6;
const GAP: u16 = 2;
/// The width of a column of keys: in the narrowest panel, and in a wide one.
const NARROW_COLUMN: u16 = 12;
const WIDE_COLUMN: u16 = 18;

fn width_of(command: &Command) -> u16 {
    width(&command.trigger.key_name()) + 1 + width(command.label)
}

/// Arrow keys are left out of a narrow bar, since anyone would try them unprompted.
fn is_obvious(command: &Command) -> bool {
    matches!(command.trigger, Trigger::Arrows(Arrows::Upright | Arrows::AllWays))
}

/// The longest prefix of `commands` that will `fit` together with all of `last`, and then `last`.
fn choose(
    commands: &[Command],
    last: &[Command],
    is_wide: bool,
    fit: impl Fn(&[Command]) -> bool,
) -> Vec<Command> {
    let wanted: Vec<Command> =
        commands.iter().copied().filter(|command| is_wide || !is_obvious(command)).collect();
    let most = wanted.len().min(MOST_KEYS - last.len());
    let mut choices = (0..=most).rev().map(|count| [&wanted[..count], last].concat());
    choices.find(|shown| fit(shown)).unwrap_or_else(|| last.to_vec())
}

pub fn draw_line(canvas: &mut Canvas, line: Rect, commands: &[Command], last: &[Command]) {
    let is_wide = line.width >= WIDE_WINDOW;
    let length = |shown: &[Command]| {
        shown.iter().map(|command| width_of(command) + GAP).sum::<u16>().saturating_sub(GAP)
    };
    let max_width = if is_wide { line.width - GAP } else { line.width };
    let shown = choose(commands, last, is_wide, |shown| length(shown) <= max_width);
    let mut rest = centred(line, length(&shown));
    for command in &shown {
        rest = after(draw_command(canvas, rest, command), GAP);
    }
}

pub fn draw_block(canvas: &mut Canvas, area: Rect, commands: &[Command], last: &[Command]) {
    let is_wide = area.width >= 2 * WIDE_COLUMN;
    let column = if is_wide { WIDE_COLUMN } else { NARROW_COLUMN.max(area.width / 2) };
    // The row and the column of each. A long one takes two columns.
    let places = |shown: &[Command]| {
        let mut next = (0, 0);
        let mut places = Vec::new();
        for command in shown {
            if next.1 > 0 && next.1 + width_of(command) > area.width {
                next = (next.0 + 1, 0);
            }
            places.push(next);
            next.1 += (width_of(command) + GAP).next_multiple_of(column);
        }
        places
    };
    let fit = |shown: &[Command]| places(shown).iter().all(|&(line, _)| line < area.height);
    let shown = choose(commands, last, is_wide, fit);
    for (command, (line, indent)) in shown.iter().zip(places(&shown)) {
        draw_command(canvas, after(row(area, line), indent), command);
    }
}

/// A key and its label. Returns the rest of the line.
fn draw_command(canvas: &mut Canvas, line: Rect, command: &Command) -> Rect {
    if let Some(action) = command.action() {
        canvas.on_click(left(line, width_of(command)), Input::Action(action));
    }
    let rest = after(canvas.text(line, &command.trigger.key_name(), Ink::Strong), 1);
    canvas.text(rest, command.label, Ink::Muted)
}
