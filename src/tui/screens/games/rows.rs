//! A saved game as a row, and the tally above the rows.

use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use crate::engine::ai::Level;
use crate::engine::{GameKind, Position};
use crate::play::Session;
use crate::play::history::{self, Rivalry, Summary, Tally};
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
    /// The error says why the game cannot be opened.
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

/// The tally above the list: how pairs of people stand, and then the record against each level.
#[derive(Default)]
pub struct Standings {
    rivalries: Vec<Rivalry>,
    tallies: Vec<((GameKind, Level), Tally)>,
}

impl Standings {
    pub fn of(games: &[Saved]) -> Standings {
        let summaries = || games.iter().filter_map(|game| game.summary.as_ref().ok());
        let tallies = history::tallies(summaries()).into_iter().collect();
        Standings { rivalries: history::rivalries(summaries()), tallies }
    }

    pub fn line_count(&self) -> usize {
        self.rivalries.len() + usize::from(!self.tallies.is_empty()) + self.tallies.len()
    }

    fn line(&self, index: usize, columns: u16) -> TallyLine {
        if let Some(rivalry) = self.rivalries.get(index) {
            let draws = words::history::draws(rivalry.score).unwrap_or_default();
            let label =
                words::history::rivalry(rivalry, columns.saturating_sub(width(&draws) + 1).into());
            return TallyLine { label: Ink::Strong.says(label), figures: Ink::Muted.says(draws) };
        }
        let Some(index) = index.checked_sub(self.rivalries.len() + 1) else {
            let figures = Ink::Muted.says(" won drawn lost help");
            return TallyLine { label: Ink::Muted.says("Tally"), figures };
        };
        let ((kind, level), Tally { won, drawn, lost, assisted }) = self.tallies[index];
        let label =
            format!("{} v {}", title(kind, columns >= TALLY_WIDTH), words::players::level(level));
        let figures = format!("{won:>4}{drawn:>6}{lost:>5}{assisted:>5}");
        TallyLine { label: Ink::Text.says(label), figures: Ink::Text.says(figures) }
    }

    /// As much as fits `area`, less the first `skipped` lines. Returns the rows that it took, with a
    /// gap after them.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, skipped: usize) -> u16 {
        let area = left(after(area, if area.width > TALLY_WIDTH + 2 { 2 } else { 0 }), TALLY_WIDTH);
        let indices = skipped..self.line_count();
        if indices.is_empty() || area.is_empty() {
            return 0;
        }
        let is_cut = indices.len() > area.height.into();
        for (index, line) in indices.clone().zip(above(area, is_cut.into()).rows()) {
            let TallyLine { label, figures } = self.line(index, area.width);
            let rest = canvas.text_right(line, &figures.text, figures.ink);
            canvas.text(rest, &label.text, label.ink);
        }
        if is_cut {
            canvas.text(bottom(area, 1), "↓ more", Ink::Muted);
        }
        area.height.min(indices.len().try_into().unwrap_or(u16::MAX)) + 1
    }
}
