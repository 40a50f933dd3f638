//! Text being typed. It has no limit, and a key or a frame costs at most one pass over it.

use ratatui::layout::Rect;
use tui_input::InputRequest;
use unicode_width::UnicodeWidthChar;

use crate::engine::text::{is_terminal_control, normalised};
use crate::tui::area::{after, row};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::keymap::{Action, Input};

#[derive(Default)]
pub struct TextField {
    input: tui_input::Input,
    /// What is pasted is kept to the letter. Otherwise it is put on one line, without controls.
    is_verbatim: bool,
}

/// What an input did to a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Changed,
    Moved,
    NotForTheField,
}

impl TextField {
    /// For a name, a path or a search.
    pub fn new(text: impl Into<String>) -> TextField {
        TextField { input: tui_input::Input::new(text.into()), is_verbatim: false }
    }

    /// For what people write in a game, which keeps its line breaks and direction marks.
    pub fn verbatim(text: &str) -> TextField {
        TextField { is_verbatim: true, ..TextField::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn handle(&mut self, input: &Input) -> Edit {
        let request = match input {
            Input::Letter(letter) => return self.insert(&letter.to_string()),
            Input::Paste(pasted) if self.is_verbatim => return self.insert(&normalised(pasted)),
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
        let has_changed = self.input.handle(request).is_some_and(|change| change.value);
        if has_changed { Edit::Changed } else { Edit::Moved }
    }

    /// All at once, since `tui_input` copies the whole text for each letter that it inserts.
    fn insert(&mut self, text: &str) -> Edit {
        let text = if self.is_verbatim { text.to_owned() } else { on_one_line(text) };
        let (before, rest) = self.split_at_caret();
        let caret = self.input.cursor() + text.chars().count();
        self.input = tui_input::Input::new([before, &text, rest].concat()).with_cursor(caret);
        Edit::Changed
    }

    fn split_at_caret(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(at, _)| at))
    }

    /// On the rows of `area`, broken between words where it can be.
    pub fn draw_wrapped(&self, canvas: &mut Canvas, area: Rect) {
        let text = self.text();
        let caret = self.split_at_caret().0.len();
        // The last column is for the caret, or for the space at which a row breaks.
        let starts = row_starts(text, area.width.saturating_sub(1).into());
        let caret_row = starts.iter().rposition(|&start| start <= caret).unwrap_or(0);
        let first = (caret_row + 1).saturating_sub(area.height.into());
        for (index, line) in (first..starts.len()).zip(area.rows()) {
            let end = starts.get(index + 1).copied().unwrap_or(text.len());
            canvas.text(line, on_one_line(&text[starts[index]..end]).trim_end(), Ink::Strong);
            if index == caret_row {
                let column = width(&on_one_line(&text[starts[index]..caret]));
                canvas.caret(after(line, column.min(line.width.saturating_sub(1))).as_position());
            }
        }
    }

    /// On one row, which scrolls to keep the caret in sight.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let line = canvas.text(row(area, 0), label, Ink::Accent);
        let (before, rest) = self.split_at_caret();
        // The last column is for the caret, or for the ellipsis beyond it.
        let (room, mut used) = (usize::from(line.width.saturating_sub(1)), 0);
        let first_hidden = before.char_indices().rfind(|&(_, letter)| {
            used += columns(letter);
            used > room
        });
        let shown =
            on_one_line(&before[first_hidden.map_or(0, |(at, letter)| at + letter.len_utf8())..]);
        canvas.text(line, &(shown.clone() + &on_one_line(rest)), Ink::Strong);
        canvas.caret(after(line, width(&shown)).as_position());
    }
}

/// `None` for a letter that a terminal would obey rather than show.
fn shown_as(letter: char) -> Option<char> {
    if letter.is_whitespace() {
        Some(' ')
    } else {
        (!is_terminal_control(letter)).then_some(letter)
    }
}

fn on_one_line(text: &str) -> String {
    text.chars().filter_map(shown_as).collect()
}

fn columns(letter: char) -> usize {
    shown_as(letter).and_then(char::width).unwrap_or(0)
}

/// Where each row starts. Unlike `wrap`, this loses no space, so the caret has a place on each.
fn row_starts(text: &str, room: usize) -> Vec<usize> {
    let mut starts = vec![0];
    // The columns used in this row, and the start and columns of its last word.
    let (mut used, mut word_start, mut word_columns) = (0, 0, 0);
    for (at, letter) in text.char_indices() {
        let next = at + letter.len_utf8();
        if letter == '\n' {
            starts.push(next);
            used = 0;
        } else if letter != ' ' && used > 0 && used + columns(letter) > room {
            if word_start <= starts[starts.len() - 1] {
                (word_start, word_columns) = (at, 0);
            }
            starts.push(word_start);
            used = word_columns;
        }
        if letter != '\n' {
            used += columns(letter);
            word_columns += columns(letter);
        }
        if letter == ' ' || letter == '\n' {
            (word_start, word_columns) = (next, 0);
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::row_starts;

    #[test]
    fn rows_break_at_line_ends_and_between_words_and_inside_only_a_word_that_is_too_long() {
        assert_eq!(row_starts("one two  three\n\nfour", 7), [0, 9, 15, 16]);
        assert_eq!(row_starts("a 0123456789 b", 4), [0, 2, 6, 10]);
        assert_eq!(row_starts("界界界\u{200f}", 4), [0, 6]);
    }
}
