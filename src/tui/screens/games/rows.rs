//! A saved game as a row, and the tally above the rows.

use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use crate::engine::GameKind;
use crate::play::Session;
use crate::play::history::{self, Summary, Tally};
use crate::tui::area::{after, below, left};
use crate::tui::canvas::{Canvas, Ink};
use crate::tui::keymap::Action;
use crate::words;

const TALLY_WIDTH: u16 = 54;
const ROOM_FOR_TALLY_TITLES: u16 = 60;
const ROOM_FOR_DATES: u16 = 52;
const ROOM_FOR_TITLES: u16 = 36;
const DATE_COLUMN: u16 = 12;
const TITLE_COLUMN: u16 = 19;
const SHORT_TITLE_COLUMN: u16 = 9;

pub struct Saved {
    pub path: PathBuf,
    /// Or why it cannot be opened.
    pub summary: Result<Summary, String>,
}

impl Saved {
    pub fn read(path: &Path) -> Saved {
        let summary = match Session::load(path) {
            Ok(session) => Ok(Summary::of(&session)),
            Err(error) => Err(words::files::brief_load_error(&error)),
        };
        Saved { path: path.to_owned(), summary }
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn draw(&self, canvas: &mut Canvas, line: Rect) {
        let Ok(summary) = &self.summary else {
            let line = canvas.text_right(line, "cannot be opened", Ink::Bad);
            canvas.text(line, &self.file_name(), Ink::Muted);
            return;
        };
        let help_mark = if summary.is_assisted { '*' } else { ' ' };
        let state = format!("{}{help_mark}", words::history::state(summary));
        let ink = if summary.outcome.is_some() { Ink::Text } else { Ink::Accent };
        let mut line = canvas.text_right(line, &state, ink);
        if line.width >= ROOM_FOR_DATES {
            canvas.text(left(line, DATE_COLUMN - 1), &summary.date, Ink::Muted);
            line = after(line, DATE_COLUMN);
        }
        let is_wide = line.width >= ROOM_FOR_TITLES;
        canvas.text(line, title(summary.kind, is_wide), Ink::Text);
        let rest = after(line, if is_wide { TITLE_COLUMN } else { SHORT_TITLE_COLUMN });
        canvas.text(rest, &words::history::pairing(summary), Ink::Text);
    }
}

fn title(kind: GameKind, is_wide: bool) -> &'static str {
    if is_wide { words::game(kind).title } else { words::game(kind).short_title }
}

/// As much of the tally as fits `area`. Returns the rows that it took, with a gap after them.
pub fn draw_tally(canvas: &mut Canvas, area: Rect, games: &[Saved]) -> u16 {
    let tallies = history::tallies(games.iter().filter_map(|game| game.summary.as_ref().ok()));
    if tallies.is_empty() || area.is_empty() {
        return 0;
    }
    let is_wide = area.width >= ROOM_FOR_TALLY_TITLES;
    let table = left(after(area, if is_wide { 2 } else { 0 }), TALLY_WIDTH);
    let mut draw_line = |line: Rect, label: &str, figures: &str, ink| {
        let rest = canvas.text_right(line, figures, ink);
        canvas.text(rest, label, ink);
    };
    let heading = if usize::from(area.height) > tallies.len() {
        "Tally".to_owned()
    } else {
        format!("Tally ({} for all)", Action::WholeTally.key_name())
    };
    draw_line(table, &heading, " won drawn lost help", Ink::Muted);
    for ((&(kind, level), tally), line) in tallies.iter().zip(below(table, 1).rows()) {
        let Tally { won, drawn, lost, assisted } = tally;
        let label = format!("{} v {}", title(kind, is_wide), words::players::level(level));
        draw_line(line, &label, &format!("{won:>4}{drawn:>6}{lost:>5}{assisted:>5}"), Ink::Text);
    }
    (tallies.len() as u16 + 1).min(area.height) + 1
}
