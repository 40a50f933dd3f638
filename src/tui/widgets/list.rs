//! A list that scrolls to keep its selected row in sight, and the rows that step through values.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::store::settings::Setting;
use crate::tui::area::{after, left, right, row};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Input};

const PAGE: usize = 10;
/// The pointer, and a space.
const INDENT: u16 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub selected: usize,
}

/// What an input asks of a list's selected row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Moved,
    Chosen,
    Stepped { is_forwards: bool },
}

impl Request {
    /// Whether a row that holds a setting should step forwards. Choosing the row does so too.
    pub fn direction(self) -> Option<bool> {
        match self {
            Request::Moved => None,
            Request::Chosen => Some(true),
            Request::Stepped { is_forwards } => Some(is_forwards),
        }
    }
}

/// The index after or before `place` among `count`, wrapping at the ends.
pub fn cycled(place: usize, count: usize, is_forwards: bool) -> usize {
    (place + if is_forwards { 1 } else { count - 1 }) % count
}

/// The item after `current` in `items`, or before it.
pub fn neighbour<T: Copy + PartialEq>(items: &[T], current: T, is_forwards: bool) -> T {
    let place = items.iter().position(|&item| item == current).unwrap_or(0);
    items[cycled(place, items.len(), is_forwards)]
}

/// Scrolling: the range of `count` rows to show in `height`, with `focus` nearest the middle.
pub fn window(count: usize, focus: usize, height: u16) -> Range<usize> {
    let height = usize::from(height);
    let first = focus.saturating_sub(height / 2).min(count.saturating_sub(height));
    first..count.min(first + height)
}

impl List {
    /// `None` if `input` is not for a list of `count` rows.
    pub fn handle(&mut self, input: &Input, count: usize) -> Option<Request> {
        let last = count.checked_sub(1)?;
        let at = self.selected.min(last);
        let (selected, request) = match *input {
            Input::Action(Action::Up | Action::Previous) => ((at + last) % count, Request::Moved),
            Input::Action(Action::Down | Action::Next) => ((at + 1) % count, Request::Moved),
            Input::Action(Action::PageUp) => (at.saturating_sub(PAGE), Request::Moved),
            Input::Action(Action::PageDown) => (at + PAGE, Request::Moved),
            Input::Action(Action::First) => (0, Request::Moved),
            Input::Action(Action::Last) => (last, Request::Moved),
            Input::Action(Action::Left) => (at, Request::Stepped { is_forwards: false }),
            Input::Action(Action::Right) => (at, Request::Stepped { is_forwards: true }),
            Input::Action(Action::Select) => (at, Request::Chosen),
            Input::Row(row) => (row, Request::Chosen),
            Input::Step { row, is_forwards } => (row, Request::Stepped { is_forwards }),
            _ => return None,
        };
        self.selected = selected.min(last);
        Some(request)
    }

    /// Calls `draw_inside` for each row in sight. There is a blank line before each of `breaks`, if
    /// there is room for them all.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        breaks: &[usize],
        draw_inside: impl Fn(&mut Canvas, Rect, usize),
    ) {
        let shown = window(count, self.selected, area.height);
        let breaks = if count + breaks.len() <= usize::from(area.height) { breaks } else { &[] };
        for index in shown.clone() {
            let blank_lines = breaks.iter().filter(|&&start| start <= index).count();
            let line = row(area, (index - shown.start + blank_lines) as u16);
            draw_row(canvas, line, index, index == self.selected, &draw_inside);
            if index != self.selected && index == shown.start && index > 0 {
                canvas.text(line, "↑", Ink::Muted);
            } else if index != self.selected && index + 1 == shown.end && shown.end < count {
                canvas.text(line, "↓", Ink::Muted);
            }
        }
    }
}

/// Draws one row of a list. The selected row has a pointer and the accent colour.
pub fn draw_row(
    canvas: &mut Canvas,
    line: Rect,
    index: usize,
    is_selected: bool,
    draw_inside: impl Fn(&mut Canvas, Rect, usize),
) {
    let inside = left(after(line, INDENT), line.width.saturating_sub(INDENT + 1));
    canvas.on_click(line, Input::Row(index));
    if is_selected {
        canvas.fill(line, canvas.look.theme.accent);
        canvas.text(line, "▸", Ink::Strong);
        canvas.focus(inside.as_position());
    }
    draw_inside(canvas, inside, index);
}

/// A stepper with the setting's own label, and its value in force, which a flag may have changed.
pub fn draw_setting(canvas: &mut Canvas, line: Rect, row: usize, setting: &Setting, cx: &Context) {
    draw_stepper(canvas, line, row, setting.label, &setting.shown(&cx.preferences.in_force()));
}

/// "Label   ‹ value ›". A click on the first arrow steps back, and anywhere else chooses the row.
pub fn draw_stepper(canvas: &mut Canvas, line: Rect, row: usize, label: &str, value: &str) {
    const ARROW_WIDTH: u16 = 2;
    let columns = line.width.saturating_sub(2 * ARROW_WIDTH + width(label).min(line.width / 3) + 1);
    let value_width = width(value).min(columns);
    let stepper = right(line, value_width + 2 * ARROW_WIDTH);
    canvas.text(left(line, (line.width - stepper.width).saturating_sub(1)), label, Ink::Text);
    canvas.on_click(left(stepper, ARROW_WIDTH), Input::Step { row, is_forwards: false });
    let rest = canvas.text(stepper, "‹ ", Ink::Muted);
    canvas.text(left(rest, value_width), value, Ink::Accent);
    canvas.text_right(rest, "›", Ink::Muted);
}
