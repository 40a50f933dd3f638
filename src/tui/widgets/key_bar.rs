//! The line of keys at the foot of every screen. Each can be clicked.

use ratatui::layout::Rect;

use crate::tui::area::{after, centred, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::{Arrows, Command, Input, Trigger};
use crate::tui::layout::ROOMY_WIDTH;

const GAP: u16 = 2;

fn width_of(command: &Command) -> u16 {
    width(&command.trigger.key_name()) + 1 + width(command.label)
}

/// As many of `commands` as fit, and then always those in `last`.
pub fn draw(canvas: &mut Canvas, line: Rect, commands: &[Command], last: &[Command]) {
    let is_roomy = line.width >= ROOMY_WIDTH;
    // Every command is counted with a gap after it, which a roomy bar keeps as its margins.
    let room = if is_roomy { line.width } else { line.width + GAP };
    let mut used: u16 = last.iter().map(|command| width_of(command) + GAP).sum();
    let mut shown = Vec::new();
    for command in commands {
        // On a narrow screen these give way: they are the first thing that anyone tries.
        let is_obvious =
            matches!(command.trigger, Trigger::Arrows(Arrows::Upright | Arrows::AllWays));
        if is_obvious && !is_roomy {
            continue;
        } else if used + width_of(command) + GAP > room {
            break;
        }
        used += width_of(command) + GAP;
        shown.push(command);
    }

    let mut rest = centred(line, used.saturating_sub(GAP));
    for command in shown.into_iter().chain(last) {
        if let Trigger::Action(action) = command.trigger {
            canvas.on_click(left(rest, width_of(command)), Input::Action(action));
        }
        rest = after(draw_command(canvas, rest, command), GAP);
    }
}

/// A key and its label. Returns the rest of the line.
pub fn draw_command(canvas: &mut Canvas, line: Rect, command: &Command) -> Rect {
    let rest = after(canvas.text(line, &command.trigger.key_name(), Ink::Accent), 1);
    canvas.text(rest, command.label, Ink::Muted)
}
