//! The line of keys at the foot of every screen. Each can be clicked.

use ratatui::layout::Rect;

use crate::legacy::tui::canvas::{Canvas, Ink, after, left, width};
use crate::legacy::tui::keymap::{Action, Command, Input};
use crate::legacy::tui::layout::centred;

const GAP: u16 = 2;

fn room_for(command: &Command) -> u16 {
    width(command.action.key_name()) + 1 + width(command.label) + GAP
}

/// As many of `commands` as fit, and then always those in `last`.
pub fn draw(canvas: &mut Canvas, line: Rect, commands: &[Command], last: &[Command]) {
    let total = line.width + GAP - u16::from(line.width >= 64) * 2;
    let mut used: u16 = last.iter().map(room_for).sum();
    // On a narrow screen the cursor keys give way: they are the first thing that anyone tries.
    let worth_room = |command: &&Command| {
        line.width >= 64 || !matches!(command.action, Action::Up | Action::Down)
    };
    let fits = |command: &&Command| {
        (used + room_for(command) <= total).then(|| used += room_for(command)).is_some()
    };
    let shown: Vec<&Command> =
        commands.iter().filter(worth_room).take_while(fits).chain(last).collect();

    let mut rest = centred(line, used.saturating_sub(GAP));
    for command in shown {
        if !command.action.is_arrow() {
            canvas.on_click(left(rest, room_for(command) - GAP), Input::Action(command.action));
        }
        rest = after(canvas.text(rest, command.action.key_name(), Ink::Accent), 1);
        rest = after(canvas.text(rest, command.label, Ink::Muted), GAP);
    }
}
