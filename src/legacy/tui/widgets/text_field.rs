//! A line being typed.

use ratatui::layout::Rect;

use crate::legacy::engine::text::is_command;
use crate::legacy::tui::canvas::{Canvas, Ink, row, width};
use crate::legacy::tui::keymap::{Action, Input};

const LONGEST: usize = 1000;

/// Says whether `input` was for the text.
pub fn edit(text: &mut String, input: &Input) -> bool {
    match input {
        Input::Letter(letter) if text.len() < LONGEST => text.push(*letter),
        Input::Paste(pasted) => {
            text.extend(pasted.trim().chars().filter(|&letter| !is_command(letter)).take(LONGEST))
        }
        Input::Action(Action::Erase) => drop(text.pop()),
        Input::Action(Action::Clear) => text.clear(),
        _ => return false,
    }
    true
}

/// A long text shows its end, where the typing is.
pub fn draw(canvas: &mut Canvas, area: Rect, label: &str, text: &str) {
    let rest = canvas.text(row(area, 0), label, Ink::Accent);
    let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
    let end = canvas.text(
        rest,
        tails.find(|tail| width(tail) < rest.width).unwrap_or_default(),
        Ink::Strong,
    );
    canvas.caret(end.as_position());
}
