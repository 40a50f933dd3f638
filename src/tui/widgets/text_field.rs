//! A line being typed.

use ratatui::layout::Rect;
use tui_input::InputRequest;

use crate::engine::text::is_command;
use crate::tui::area::{after, row};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::{Action, Input};

const LONGEST: usize = 1000;

#[derive(Default)]
pub struct TextField(tui_input::Input);

/// What an input did to a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Changed,
    Moved,
    NotForTheField,
}

impl TextField {
    pub fn new(text: impl Into<String>) -> TextField {
        TextField(tui_input::Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    pub fn handle(&mut self, input: &Input) -> Edit {
        let request = match input {
            Input::Letter(letter) => return self.insert(&letter.to_string()),
            Input::Paste(pasted) => return self.insert(pasted.trim()),
            Input::Action(Action::Erase) => InputRequest::DeletePrevChar,
            Input::Action(Action::Delete) => InputRequest::DeleteNextChar,
            Input::Action(Action::ClearText) => InputRequest::DeleteLine,
            Input::Action(Action::Left) => InputRequest::GoToPrevChar,
            Input::Action(Action::Right) => InputRequest::GoToNextChar,
            Input::Action(Action::First) => InputRequest::GoToStart,
            Input::Action(Action::Last) => InputRequest::GoToEnd,
            _ => return Edit::NotForTheField,
        };
        let has_changed = self.0.handle(request).is_some_and(|change| change.value);
        if has_changed { Edit::Changed } else { Edit::Moved }
    }

    fn insert(&mut self, text: &str) -> Edit {
        let room = LONGEST.saturating_sub(self.text().chars().count());
        for letter in text.chars().filter(|&letter| !is_command(letter)).take(room) {
            self.0.handle(InputRequest::InsertChar(letter));
        }
        Edit::Changed
    }

    /// A long text scrolls to keep the caret in sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let room = canvas.text(row(area, 0), label, Ink::Accent);
        // The last column is for the caret, or for the ellipsis beyond it.
        let hidden = self.0.visual_scroll(room.width.saturating_sub(1).into());
        let text = self.text();
        let mut starts = text.char_indices().map(|(at, _)| at);
        let start =
            starts.find(|&at| usize::from(width(&text[..at])) >= hidden).unwrap_or(text.len());
        canvas.text(room, &text[start..], Ink::Strong);
        canvas
            .caret(after(room, self.0.visual_cursor().saturating_sub(hidden) as u16).as_position());
    }
}
