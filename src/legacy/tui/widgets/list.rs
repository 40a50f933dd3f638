//! A list with one row selected, which scrolls to keep it in sight.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::legacy::tui::canvas::{Canvas, Ink, after, left, row};
use crate::legacy::tui::keymap::{Action, Input};

const PAGE: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub selected: usize,
}

/// What an input asks of a list's selected row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Moved,
    Chosen,
    /// `true` is forwards.
    Stepped(bool),
}

/// The `height` rows of `count` that have `focus` nearest their middle.
pub fn window(count: usize, focus: usize, height: u16) -> Range<usize> {
    let first =
        focus.saturating_sub(usize::from(height) / 2).min(count.saturating_sub(height.into()));
    first..count.min(first + usize::from(height))
}

impl List {
    /// `None` if `input` is not for a list of `count` rows.
    pub fn handle(&mut self, input: &Input, count: usize) -> Option<Choice> {
        let last = count.checked_sub(1)?;
        let at = self.selected.min(last);
        let (selected, choice) = match *input {
            Input::Action(Action::Up | Action::Previous) => ((at + last) % count, Choice::Moved),
            Input::Action(Action::Down | Action::Next) => ((at + 1) % count, Choice::Moved),
            Input::Action(Action::PageUp) => (at.saturating_sub(PAGE), Choice::Moved),
            Input::Action(Action::PageDown) => (at + PAGE, Choice::Moved),
            Input::Action(Action::First) => (0, Choice::Moved),
            Input::Action(Action::Last) => (last, Choice::Moved),
            Input::Action(Action::Left) => (at, Choice::Stepped(false)),
            Input::Action(Action::Right) => (at, Choice::Stepped(true)),
            Input::Action(Action::Select) => (at, Choice::Chosen),
            Input::Row(index) => (index, Choice::Chosen),
            Input::Step(index, forwards) => (index, Choice::Stepped(forwards)),
            _ => return None,
        };
        self.selected = selected.min(last);
        Some(choice)
    }

    /// Calls `draw_row` for each row in sight. There is a blank line before each of `breaks`, if
    /// there is room for them all.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        breaks: &[usize],
        draw_row: impl Fn(&mut Canvas, Rect, usize),
    ) {
        let shown = window(count, self.selected, area.height);
        let breaks = if count + breaks.len() <= area.height.into() { breaks } else { &[] };
        for index in shown.clone() {
            let line = row(
                area,
                (index - shown.start + breaks.iter().filter(|&&start| start <= index).count())
                    as u16,
            );
            let is_selected = index == self.selected;
            let pointer = match () {
                () if is_selected => "▸",
                () if index == shown.start && index > 0 => "↑",
                () if index + 1 == shown.end && shown.end < count => "↓",
                () => " ",
            };
            canvas.on_click(line, Input::Row(index));
            canvas.highlighted(line, is_selected, |canvas| {
                canvas.text(line, pointer, if is_selected { Ink::Accent } else { Ink::Muted });
                draw_row(canvas, left(after(line, 2), line.width.saturating_sub(3)), index);
            });
            if is_selected {
                canvas.focus(after(line, 2).as_position());
            }
        }
    }
}
