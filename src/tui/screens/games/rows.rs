//! A saved game as a row, and the tally above the rows.

use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use crate::engine::{GameKind, Position};
use crate::play::Session;
use crate::play::history::{self, Summary, Tally};
use crate::tui::area::{above, after, bottom, left};
use crate::tui::board::Orientation;
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::words;

const TALLY_WIDTH: u16 = 54;
const ROOM_FOR_DATES: u16 = 60;
const DATE_COLUMN: u16 = 12;
const TITLE_COLUMN: u16 = 10;
const STATE_COLUMN: u16 = 16;
const SHORT_STATE_COLUMN: u16 = 11;

pub struct Saved {
    pub path: PathBuf,
    /// Or why it cannot be opened.
    pub summary: Result<Summary, String>,
    /// Where it stands, and which way round it is shown.
    pub board: Option<(Position, Orientation)>,
}

impl Saved {
    pub fn read(path: &Path) -> Saved {
        let session = Session::load(path).map_err(|error| words::files::brief_load_error(&error));
        let board = session
            .as_ref()
            .ok()
            .map(|session| (*session.game().position(), Orientation::for_session(session)));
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
        // The columns go by the list's width, so that they line up whatever is in them.
        let has_dates = line.width >= ROOM_FOR_DATES;
        let state_width = if has_dates { STATE_COLUMN } else { SHORT_STATE_COLUMN };
        let mut state = words::history::state(summary);
        if width(&state) >= state_width {
            state = words::history::short_state(summary);
        }
        let ink = if summary.outcome.is_some() { Ink::Text } else { Ink::Accent };
        canvas.text_right(line, &format!("{state}{help_mark}"), ink);
        let mut line = left(line, line.width.saturating_sub(state_width + 1));
        if has_dates {
            canvas.text(left(line, DATE_COLUMN - 1), &summary.date, Ink::Muted);
            line = after(line, DATE_COLUMN);
        }
        canvas.text(line, title(summary.kind, false), Ink::Text);
        let rest = after(line, TITLE_COLUMN);
        canvas.text(rest, &words::history::pairing(summary, rest.width.into()), Ink::Text);
    }
}

fn title(kind: GameKind, is_wide: bool) -> &'static str {
    if is_wide { words::game(kind).title } else { words::game(kind).short_title }
}

struct TallyLine {
    label: Message,
    figures: Message,
}

/// How pairs of people stand, and then the record against each level.
fn tally_lines(games: &[Saved], columns: u16) -> Vec<TallyLine> {
    let summaries = || games.iter().filter_map(|game| game.summary.as_ref().ok());
    let mut lines = Vec::new();
    for rivalry in history::rivalries(summaries()) {
        let draws = words::history::draws(rivalry.score).unwrap_or_default();
        let label =
            words::history::rivalry(&rivalry, columns.saturating_sub(width(&draws) + 1).into());
        lines.push(TallyLine { label: Ink::Strong.says(label), figures: Ink::Muted.says(draws) });
    }
    let tallies = history::tallies(summaries());
    if !tallies.is_empty() {
        lines.push(TallyLine {
            label: Ink::Muted.says("Tally"),
            figures: Ink::Muted.says(" won drawn lost help"),
        });
    }
    for (&(kind, level), Tally { won, drawn, lost, assisted }) in &tallies {
        let label =
            format!("{} v {}", title(kind, columns >= TALLY_WIDTH), words::players::level(level));
        let figures = format!("{won:>4}{drawn:>6}{lost:>5}{assisted:>5}");
        lines.push(TallyLine { label: Ink::Text.says(label), figures: Ink::Text.says(figures) });
    }
    lines
}

/// As much of the tally as fits `area`, less its first `skipped` lines. Returns the rows that it
/// took, with a gap after them.
pub fn draw_tally(canvas: &mut Canvas, area: Rect, games: &[Saved], skipped: usize) -> u16 {
    let table = left(after(area, if area.width > TALLY_WIDTH + 2 { 2 } else { 0 }), TALLY_WIDTH);
    let lines = tally_lines(games, table.width);
    let lines = &lines[skipped.min(lines.len())..];
    if lines.is_empty() || area.is_empty() {
        return 0;
    }
    let is_cut = lines.len() > area.height.into();
    for (TallyLine { label, figures }, line) in lines.iter().zip(above(table, is_cut.into()).rows())
    {
        let rest = canvas.text_right(line, &figures.text, figures.ink);
        canvas.text(rest, &label.text, label.ink);
    }
    if is_cut {
        canvas.text(bottom(table, 1), "↓ more", Ink::Muted);
    }
    area.height.min(lines.len().try_into().unwrap_or(u16::MAX)) + 1
}

pub fn tally_length(games: &[Saved]) -> usize {
    tally_lines(games, TALLY_WIDTH).len()
}
