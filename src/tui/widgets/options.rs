//! Rows that step through a setting's values.

use ratatui::layout::Rect;

use crate::engine::{GameKind, Side, Who};
use crate::store::settings::{Setting, SettingValue};
use crate::tui::area::{after, left};
use crate::tui::canvas::{Canvas, Ink, width};
use crate::tui::context::Context;
use crate::tui::keymap::Input;
use crate::words;

/// Where values start, so that they line up.
pub const LABEL_WIDTH: u16 = 19;

fn label(setting: Setting) -> String {
    let label = match setting {
        Setting::First => return words::players::side_in_any_game(Side::First),
        Setting::Second => return words::players::side_in_any_game(Side::Second),
        Setting::Width => return format!("{} width", words::game(GameKind::with_widths().0).title),
        Setting::Theme => "Theme",
        Setting::Pieces => "Pieces",
        Setting::Characters => "Characters",
        Setting::Colours => "Colours",
        Setting::Animation => "Animation",
        Setting::Numbers => "Square numbers",
        Setting::Mouse => "Mouse",
        Setting::EvaluationBar => "Evaluation bar",
        Setting::TurnBoard => "Turn the board",
        Setting::Game => "Game",
        Setting::Level => "Level",
        Setting::FirstName | Setting::SecondName | Setting::Names => "Names",
        Setting::Clock => "Clock",
        Setting::RandomOpening => "Random opening",
    };
    label.to_owned()
}

pub fn description(setting: Setting, cx: &Context) -> &'static str {
    if let SettingValue::Player(Who::Computer(level)) = cx.settings().get(setting) {
        return words::players::level_description(level);
    }
    match setting {
        Setting::Theme => "Add your own in the themes folder beside settings.toml.",
        Setting::Pieces => "Pictures need a large window. Some fonts lack the draughts symbols.",
        Setting::Characters => "Choose narrow if the rows don't line up, as in CJK terminals.",
        Setting::Colours => "Auto follows what the terminal says that it can do.",
        Setting::Animation => "Show each move hop by hop.",
        Setting::Numbers => "For typing moves, and for reading the move list.",
        Setting::Mouse => "Turn it off to select text in the usual way.",
        Setting::EvaluationBar => "Show who is ahead during play.",
        Setting::TurnBoard => "When two people play checkers, turn it to whoever is to move.",
        Setting::Game
        | Setting::Level
        | Setting::FirstName
        | Setting::SecondName
        | Setting::Names => "",
        Setting::First => words::players::ABOUT_FIRST,
        Setting::Second => words::players::ABOUT_SECOND,
        Setting::Width => words::players::ABOUT_WIDTH,
        Setting::Clock => words::players::ABOUT_CLOCK,
        Setting::RandomOpening => words::players::ABOUT_RANDOM_OPENING,
    }
}

pub fn draw(canvas: &mut Canvas, line: Rect, row: usize, setting: Setting, cx: &Context) {
    let value = match cx.settings().get(setting) {
        SettingValue::Player(who) => words::players::title(who),
        SettingValue::Flag(true) => "on".to_owned(),
        SettingValue::Flag(false) => "off".to_owned(),
        other => other.to_string(),
    };
    draw_stepper(canvas, line, row, &label(setting), &value);
}

/// "Label   ‹ value ›". A click on the first arrow steps back, and anywhere else chooses the row.
pub fn draw_stepper(canvas: &mut Canvas, line: Rect, row: usize, label: &str, value: &str) {
    const ARROW_WIDTH: u16 = 2;
    let label_width = LABEL_WIDTH.min(line.width.saturating_sub(width(value) + 2 * ARROW_WIDTH));
    canvas.text(left(line, label_width.saturating_sub(1)), label, Ink::Text);
    let rest = after(line, label_width);
    canvas.on_click(left(rest, ARROW_WIDTH), Input::Step { row, is_forwards: false });
    let rest = canvas.text(rest, "‹ ", Ink::Muted);
    let rest = canvas.text(rest, value, Ink::Accent);
    canvas.text(rest, " ›", Ink::Muted);
}
