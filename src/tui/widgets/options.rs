//! Rows that step through a setting's values.

use ratatui::layout::Rect;

use crate::store::settings::Setting;
use crate::tui::area::{left, right};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::Context;
use crate::tui::keymap::Input;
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
