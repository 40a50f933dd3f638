//! A saved game as a row, and the tally above the rows.

use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use crate::engine::{GameKind, Position};
use crate::play::Session;
use crate::play::history::{self, Summary, Tally};
use crate::tui::area::{above, after, bottom, left};
use crate::tui::board::Facing;
use crate::tui::canvas::{Canvas, Ink};
use crate::words;

const TALLY_WIDTH: u16 = 54;
const ROOM_FOR_TALLY_TITLES: u16 = 56;
const ROOM_FOR_DATES: u16 = 52;
const ROOM_FOR_TITLES: u16 = 36;
const DATE_COLUMN: u16 = 12;
const TITLE_COLUMN: u16 = 19;
const SHORT_TITLE_COLUMN: u16 = 9;

pub struct Saved {
    pub path: PathBuf,
    /// Or why it cannot be opened.
    pub summary: Result<Summary, String>,
    /// Where it stands, and which way round it is shown.
    pub board: Option<(Position, Facing)>,
}

impl Saved {
    pub fn read(path: &Path) -> Saved {
        let session = Session::load(path).map_err(|error| words::files::brief_load_error(&error));
        let board = session
            .as_ref()
            .ok()
            .map(|session| (*session.game().position(), Facing::at_table(session)));
        Saved {
            path: path.to_owned(),
            summary: session.map(|session| Summary::of(&session)),
            board,
        }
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

/// How pairs of people stand, and then the record against each level, with the figures for each.
fn tally_lines(games: &[Saved], is_wide: bool) -> Vec<(String, String, Ink)> {
    let summaries = || games.iter().filter_map(|game| game.summary.as_ref().ok());
    let mut lines = Vec::new();
    for rivalry in history::rivalries(summaries()) {
        let draws = words::history::draws(rivalry.score).unwrap_or_default();
        lines.push((words::history::rivalry(&rivalry), draws, Ink::Strong));
    }
    let tallies = history::tallies(summaries());
    if !tallies.is_empty() {
        lines.push(("Tally".to_owned(), " won drawn lost help".to_owned(), Ink::Muted));
    }
    for (&(kind, level), Tally { won, drawn, lost, assisted }) in &tallies {
        let label = format!("{} v {}", title(kind, is_wide), words::players::level(level));
        lines.push((label, format!("{won:>4}{drawn:>6}{lost:>5}{assisted:>5}"), Ink::Text));
    }
    lines
}

/// As much of the tally as fits `area`, less its first `skipped` lines. Returns the rows that it
/// took, with a gap after them.
pub fn draw_tally(canvas: &mut Canvas, area: Rect, games: &[Saved], skipped: usize) -> u16 {
    let is_wide = area.width >= ROOM_FOR_TALLY_TITLES;
    let lines = tally_lines(games, is_wide);
    let lines = &lines[skipped.min(lines.len())..];
    if lines.is_empty() || area.is_empty() {
        return 0;
    }
    let table = left(after(area, if is_wide { 2 } else { 0 }), TALLY_WIDTH);
    let is_cut = lines.len() > area.height.into();
    for ((label, figures, ink), line) in lines.iter().zip(above(table, is_cut.into()).rows()) {
        let rest =
            canvas.text_right(line, figures, if *ink == Ink::Strong { Ink::Muted } else { *ink });
        canvas.text(rest, label, *ink);
    }
    if is_cut {
        canvas.text(bottom(table, 1), "↓ more", Ink::Muted);
    }
    area.height.min(lines.len().try_into().unwrap_or(u16::MAX)) + 1
}

pub fn tally_length(games: &[Saved]) -> usize {
    tally_lines(games, false).len()
}
