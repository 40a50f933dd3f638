//! Rows that step through a setting's values.

use ratatui::layout::Rect;

use crate::engine::Seat;
use crate::store::settings::{Numbers, Setting, SettingValue};
use crate::tui::area::{left, right};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::Context;
use crate::tui::keymap::Input;
use crate::words;

/// What a screen says of a setting.
#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub setting: Setting,
    pub label: &'static str,
    pub note: &'static str,
}

pub const TURN_BOARD: Choice = Choice {
    setting: Setting::TurnBoard,
    label: "Turn the board",
    note: "When two people play checkers, it turns to whoever is to move.",
};

/// As it is in force, which a flag may have changed.
pub fn value(setting: Setting, cx: &Context) -> String {
    let settings = cx.preferences.in_force();
    match (setting, settings.get(setting)) {
        (Setting::Numbers, _) => match settings.numbers {
            Numbers::WhereTheyFit => "if they fit",
            Numbers::Always => "always",
            Numbers::WhenNeeded => "if needed",
        }
        .to_owned(),
        (_, SettingValue::Player(seat)) if seat == Seat::HUMAN => "Person".to_owned(),
        (_, SettingValue::Player(seat)) => words::players::title(&seat),
        (_, SettingValue::Flag(true)) => "on".to_owned(),
        (_, SettingValue::Flag(false)) => "off".to_owned(),
        (_, other) => other.to_string(),
    }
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
