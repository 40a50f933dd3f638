//! A line being typed.

use ratatui::layout::Rect;
use tui_input::InputRequest;

use crate::engine::text::is_terminal_control;
use crate::tui::area::{after, row};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::{Action, Input};

const LONGEST: usize = 10_000;

#[derive(Default)]
pub struct TextField(tui_input::Input);

/// What an input did to a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Changed,
    Moved,
    NotForTheField,
}

/// Unlike `wrap`, it loses no space, so that the caret has a place on each.
fn row_starts(text: &str, columns: u16) -> Vec<usize> {
    let mut starts = vec![0];
    for (at, letter) in text.char_indices().filter(|&(_, letter)| letter != ' ') {
        let start = starts[starts.len() - 1];
        if at > start && width(&text[start..at + letter.len_utf8()]) > columns {
            starts.push(text[start..at].rfind(' ').map_or(at, |space| start + space + 1));
        }
    }
    starts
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
        let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
        for letter in spaced.filter(|&letter| !is_terminal_control(letter)).take(room) {
            self.0.handle(InputRequest::InsertChar(letter));
        }
        Edit::Changed
    }

    /// On as many rows as there are, broken between words where it can be.
    pub fn draw_wrapped(&self, canvas: &mut Canvas, area: Rect) {
        let text = self.text();
        let caret = text.char_indices().nth(self.0.cursor()).map_or(text.len(), |(at, _)| at);
        // The last column is for the caret, or for the space at which a row breaks.
        let starts = row_starts(text, area.width.saturating_sub(1));
        let caret_row = starts.iter().rposition(|&start| start <= caret).unwrap_or(0);
        let first = (caret_row + 1).saturating_sub(area.height.into());
        for (index, line) in (first..starts.len()).zip(area.rows()) {
            let end = starts.get(index + 1).copied().unwrap_or(text.len());
            canvas.text(line, text[starts[index]..end].trim_end(), Ink::Strong);
            if index == caret_row {
                let column = width(&text[starts[index]..caret]).min(line.width.saturating_sub(1));
                canvas.caret(after(line, column).as_position());
            }
        }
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
