//! Rows that step through a setting's values.

use ratatui::layout::Rect;

use crate::legacy::engine::Seat;
use crate::legacy::store::settings::{CHARACTERS, Field, THEME};
use crate::legacy::tui::canvas::{Canvas, Ink, after, left};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::Input;

/// Where values start, so that they line up.
pub const LABEL_WIDTH: u16 = 19;

#[derive(Clone, Copy)]
pub struct OptionRow {
    pub label: &'static str,
    pub field: Field,
    pub description: &'static str,
}

impl OptionRow {
    pub const fn new(label: &'static str, field: Field, description: &'static str) -> OptionRow {
        OptionRow { label, field, description }
    }

    /// Changing a setting by hand overrules its flag.
    pub fn step(&self, cx: &mut Context, forwards: bool) {
        let mut options = (self.field.options)();
        if self.field.key == THEME.key {
            (options, cx.overrides.theme) = (cx.themes.names(), None);
        }
        cx.overrides.ascii &= self.field.key != CHARACTERS.key;
        self.field.step(&mut cx.settings, &options, forwards);
        cx.refresh_look();
    }

    fn seat(&self, cx: &Context) -> Option<Seat> {
        (self.field.get)(&cx.settings).parse().ok().filter(|_| self.field.key != THEME.key)
    }

    pub fn describe(&self, cx: &Context) -> &'static str {
        self.seat(cx).and_then(Seat::level).map_or(self.description, |level| level.description())
    }

    pub fn draw(&self, canvas: &mut Canvas, line: Rect, index: usize, cx: &Context) {
        let value = (self.field.get)(&cx.settings);
        let shown = match (self.seat(cx), value.as_str()) {
            (Some(seat), _) => seat.title(),
            (_, "true") => "on".to_owned(),
            (_, "false") => "off".to_owned(),
            _ => value,
        };
        draw_stepper(canvas, line, index, self.label, &shown);
    }
}

/// "Label   ‹ value ›", with arrows that can be clicked.
pub fn draw_stepper(canvas: &mut Canvas, line: Rect, index: usize, label: &str, value: &str) {
    let label_width =
        LABEL_WIDTH.min(line.width.saturating_sub(crate::legacy::tui::canvas::width(value) + 4));
    canvas.text(left(line, label_width.saturating_sub(1)), label, Ink::Text);
    let rest = after(line, label_width);
    canvas.on_click(left(rest, 2), Input::Step(index, false));
    let rest = canvas.text(rest, "‹ ", Ink::Muted);
    let rest = canvas.text(rest, value, Ink::Accent);
    canvas.text(rest, " ›", Ink::Muted);
}
