//! The saved games and their tally.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use ratatui::layout::Rect;

use crate::engine::ai::Level;
use crate::engine::{GameKind, Position};
use crate::play::Session;
use crate::play::catalogue::{Catalogue, GameRef, Query, SavedGames};
use crate::play::history::{self, Rivalry, Summary, Tally};
use crate::play::workers::Job;
use crate::store::Folders;
use crate::store::disk::{self, Conflict};
use crate::store::files::{self, cause_first, typed_path};
use crate::store::games::Bookmark;
use crate::store::people::People;
use crate::tui::area::{above, after, below, bottom, left, top};
use crate::tui::board::{BoardView, Orientation};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::Page;
use crate::tui::route::{Listing, Route, StudyStart};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::list::{List, Request};
use crate::tui::widgets::{self, TextField};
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
    /// `None` for a game that is only other people's, unless `is_everyones`.
    fn read(path: &Path, people: &People, is_everyones: bool) -> Option<Saved> {
        let session = Session::load(path).map_err(|error| words::files::brief_load_error(&error));
        let board = session
            .as_ref()
            .ok()
            .map(|session| (*session.game().position(), Orientation::for_session(session)));
        let summary = session.map(|session| Summary::of(&session));
        let is_others = summary.as_ref().is_ok_and(|summary| !summary.is_open_to_player(people));
        let summary = summary.map(|summary| summary.renamed(people));
        (is_everyones || !is_others).then(|| Saved { path: path.to_owned(), summary, board })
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
        canvas.text(line, words::game(summary.kind).short_title, Ink::Text);
        let rest = after(line, TITLE_COLUMN);
        canvas.text(rest, &words::history::pairing(summary, rest.width.into()), Ink::Text);
    }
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
        let label = format!("{} v {}", words::game(kind).short_title, words::players::level(level));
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

/// Games read between redraws.
const BATCH: usize = 200;
const LIST_WIDTH: u16 = 72;
/// Below this height the list has all the room.
const ROOM_FOR_TALLY: u16 = 12;

#[derive(Default)]
pub struct MyGames {
    games: Vec<Saved>,
    /// Worked out when `games` changes, and not for each frame.
    standings: Standings,
    job: Option<Job<Vec<Saved>>>,
    list: List,
    /// The path being typed for an export.
    export: Option<TextField>,
    /// How far the tally is scrolled, while it is shown without the list.
    whole_tally: Option<usize>,
    /// Other people's games are listed too.
    is_everyones: bool,
}

/// Reads the game afresh, since another program may have played on in it.
fn load(
    path: PathBuf,
    cx: &Context,
    place: impl FnOnce(Session) -> Result<Route, String> + Send + 'static,
) -> Flow {
    Flow::load(cx, move || {
        place(Session::load(&path).map_err(|error| words::files::brief_load_error(&error))?)
    })
}

fn export(folders: &Folders, source: &Path, target: PathBuf) -> Message {
    let copy = |bytes: Vec<u8>| disk::create_with_folders(folders, &target, &bytes);
    match files::read_bytes(source).and_then(copy) {
        Ok(()) => {
            let whole = std::path::absolute(&target).unwrap_or(target);
            Ink::Accent.says(format!("Exported to {}", whole.display()))
        }
        Err(error) if error.is::<Conflict>() => {
            Ink::Bad.says("That file exists already. Export it under another name.")
        }
        Err(error) => Ink::Bad.says(cause_first(&error)),
    }
}

impl MyGames {
    fn selected(&self) -> Option<&Saved> {
        self.games.get(self.list.selected)
    }

    fn summary(&self) -> Option<&Summary> {
        self.selected()?.summary.as_ref().ok()
    }

    fn is_reading(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    /// The selected game, among those that can be opened.
    fn listing(&self) -> Listing {
        let paths = |games: &[Saved]| -> Vec<PathBuf> {
            games.iter().filter(|game| game.summary.is_ok()).map(|game| game.path.clone()).collect()
        };
        Listing {
            catalogue: Catalogue::of_saved(SavedGames::InOrder(paths(&self.games))),
            query: Query::all_mine(),
            game: GameRef::Mine(paths(&self.games[..self.list.selected]).len()),
        }
    }

    fn act(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let Some(game) = self.selected() else { return Flow::Unhandled };
        let path = game.path.clone();
        let file_name = game.file_name();
        let listing = self.listing();
        let study = |start| move |session| Ok(Route::study_saved(session, start, listing));
        match input {
            Input::Action(Action::Select) | Input::Row(_) => load(path, cx, move |session| {
                if session.game().outcome().is_some() {
                    study(StudyStart::Replay)(session)
                } else {
                    Ok(Route::play(session))
                }
            }),
            Input::Action(Action::Replay) => load(path, cx, study(StudyStart::Replay)),
            Input::Action(Action::Review) => load(path, cx, study(StudyStart::Review)),
            Input::Action(Action::CopyGame) => Flow::load(cx, move || {
                files::read_text(&path).map(Route::Copied).map_err(|error| cause_first(&error))
            }),
            Input::Action(Action::Export) => {
                self.export = Some(TextField::new(file_name));
                Flow::Stay
            }
            Input::Action(Action::Delete) => {
                Flow::Ask("Delete this game for good?".to_owned(), Action::Delete)
            }
            Input::Confirmed(Action::Delete) => {
                let game_store = cx.services.game_store.clone();
                cx.io_job(move || {
                    Some(Ink::Bad.says(cause_first(&game_store.delete(&path).err()?)))
                });
                self.games.remove(self.list.selected);
                self.standings = Standings::of(&self.games);
                self.list.selected = self.list.selected.min(self.games.len().saturating_sub(1));
                Flow::Stay
            }
            _ => Flow::Unhandled,
        }
    }

    fn handle_in_list(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let was_selected = self.list.selected;
        match self.list.handle(input, self.games.len()) {
            // The first click only selects, so that the mouse can reach the other commands.
            Some(Request::Chosen) if was_selected == self.list.selected => self.act(input, cx),
            Some(_) => Flow::Stay,
            None => self.act(input, cx),
        }
    }

    fn type_export(&mut self, mut typed: TextField, input: &Input, cx: &mut Context) {
        match (input, self.selected()) {
            (Input::Action(Action::Select), Some(game)) => {
                let source = game.path.clone();
                let target = typed_path(typed.text());
                let folders = cx.folders.clone();
                cx.io_job(move || Some(export(&folders, &source, target)));
            }
            (Input::Action(Action::Cancel), _) => {}
            _ => {
                typed.handle(input);
                self.export = Some(typed);
            }
        }
    }

    fn note(&self) -> Message {
        match self.selected().map(|game| &game.summary) {
            Some(Err(problem)) => Ink::Bad.says(problem),
            Some(Ok(_)) => Ink::Muted.says(words::history::ABOUT_HELP),
            None if self.is_reading() => Ink::Muted.says(""),
            None => Ink::Muted.says(words::history::ABOUT_SAVING),
        }
    }
}

impl Screen for MyGames {
    fn commands(&self) -> Vec<Command> {
        if self.export.is_some() {
            return commands![Select "export", Cancel "cancel"];
        }
        if self.whole_tally.is_some() {
            return commands![Upright "scroll", Cancel "back"];
        }
        let is_finished = self.summary().is_some_and(|summary| summary.outcome.is_some());
        let is_unfinished = self.summary().is_some() && !is_finished;
        let has_game = self.selected().is_some();
        commands![
            Select "replay" if is_finished,
            Select "resume" if is_unfinished,
            Review "review" if self.summary().is_some(),
            Delete "delete" if has_game,
            Cancel "back",
        ]
    }

    fn listed_commands(&self) -> Vec<Command> {
        let (can_open, has_game) = (self.summary().is_some(), self.selected().is_some());
        let own = commands![
            Review "Review the game" if can_open,
            Replay "Replay the game" if can_open,
            Export "Export it to a file" if has_game,
            CopyGame "Copy the game" if has_game,
            Delete "Delete the game" if has_game,
            WholeTally "Show the whole tally" if has_game,
            Everyone "Show everyone's games" if !self.is_everyones,
            Everyone "Show only my games" if self.is_everyones,
        ];
        if self.opens_commands() == Action::Right { own } else { Vec::new() }
    }

    fn opens_commands(&self) -> Action {
        if self.export.is_none() && self.whole_tally.is_none() {
            Action::Right
        } else {
            Action::Commands
        }
    }

    fn typing(&self) -> Typing {
        if self.export.is_some() { Typing::Text } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        if let Some(typed) = self.export.take() {
            self.type_export(typed, &input, cx);
            return Flow::Stay;
        }
        match (self.whole_tally, &input) {
            (None, Input::Action(Action::WholeTally)) => self.whole_tally = Some(0),
            (None, Input::Action(Action::Everyone)) => {
                (self.is_everyones, self.list) = (!self.is_everyones, List::default());
                self.show(cx);
            }
            (None, _) | (_, Input::Action(Action::Leave | Action::Help)) => {
                return self.handle_in_list(&input, cx);
            }
            (Some(scroll), Input::Action(Action::Up)) => {
                self.whole_tally = Some(scroll.saturating_sub(1))
            }
            (Some(scroll), Input::Action(Action::Down)) => {
                self.whole_tally =
                    Some((scroll + 1).min(self.standings.line_count().saturating_sub(1)));
            }
            (Some(_), _) => self.whole_tally = None,
        }
        Flow::Stay
    }

    fn show(&mut self, cx: &mut Context) {
        let game_store = cx.services.game_store.clone();
        let (people, is_everyones) = (cx.people.clone(), self.is_everyones);
        self.games.clear();
        self.standings = Standings::default();
        self.job = Some(cx.services.workers.stream_after_io(move |stop, report| {
            for paths in game_store.paths().chunks(BATCH).take_while(|_| !stop.load(Relaxed)) {
                report(
                    paths
                        .iter()
                        .filter_map(|path| Saved::read(path, &people, is_everyones))
                        .collect(),
                );
            }
            // A game that was copied in should lead the menu too.
            if game_store.bookmark() == Bookmark::NoneUnfinished {
                history::search_for_unfinished(&game_store, stop);
            }
        }));
    }

    fn hide(&mut self, _: &mut Context) {
        self.job = None;
    }

    fn update(&mut self, cx: &mut Context) {
        let batches = self.job.as_mut().map(|job| cx.reports(job)).unwrap_or_default();
        if !batches.is_empty() {
            self.games.extend(batches.into_iter().flatten());
            self.standings = Standings::of(&self.games);
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (page, preview) = Page::with_preview(canvas.area(), LIST_WIDTH);
        let count =
            format!("{} saved{}", self.games.len(), if self.is_reading() { " so far" } else { "" });
        let own = words::people::whose("games", cx.people.playing());
        widgets::title(
            canvas,
            page.title,
            if self.is_everyones { "Everyone's games" } else { &own },
            &count,
        );
        if let Some(scroll) = self.whole_tally {
            self.standings.draw(canvas, page.body, scroll);
        } else {
            let room = if page.body.height >= ROOM_FOR_TALLY { page.body.height / 3 } else { 0 };
            let rest = below(page.body, self.standings.draw(canvas, top(page.body, room), 0));
            self.list.draw(canvas, rest, self.games.len(), &[], |canvas, line, index| {
                self.games[index].draw(canvas, line);
            });
        }
        if let Some((position, orientation)) = self.selected().and_then(|game| game.board) {
            widgets::preview(
                canvas,
                preview,
                &BoardView::of_position(&position).oriented(orientation),
            );
        }
        match &self.export {
            Some(typed) => typed.draw(canvas, page.message, "Export to: "),
            None => widgets::message(canvas, page.message, cx, &self.note()),
        }
    }
}
