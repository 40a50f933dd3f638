//! The study board: any game, with its variations and notes, the engine's lines and a review.

mod commands;
mod draw;
mod keys;
mod message;
mod panel;
mod panes;
mod saving;
mod tag_sheet;
mod trial;
mod walkthrough;
mod walkthrough_draw;

use std::path::Path;
use std::time::{Duration, Instant};

use crate::engine::coach::review::Judged;
use crate::engine::game::NodeId;
use crate::engine::openings::OpeningNames;
use crate::engine::{Game, Move};
use crate::play::Document;
use crate::play::catalogue::{Catalogue, GameRef, Query, SavedGames, SharedCatalogue};
use crate::play::document::{EditError, GameEditor};
use crate::tui::board::BoardControl;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::route::{StudyRequest, StudyStart};
use crate::tui::widgets::TextField;
use crate::words::{self, PlayerNames};
use panes::{BestLines, PlayedHere, Review};
use tag_sheet::TagSheet;
use trial::Trial;
use walkthrough::{Page, Walkthrough};

const REPLAY_PACE: Duration = Duration::from_millis(1100);
const TIME_TO_READ_A_WORD: Duration = Duration::from_millis(250);
/// From this height up, the games that reached the position are shown unasked.
const ROOM_FOR_PLAYED_HERE: u16 = 40;

pub enum Mode {
    /// The arrows go through the game.
    Browsing,
    /// The arrows go about the board.
    Moving,
    /// The arrows go through the moves of "Played here", and are at this index.
    Choosing(usize),
    Commenting(TextField),
    Tagging(TagSheet),
    /// The name of a new file is being typed.
    Naming(TextField),
    Trying(Box<Trial>),
    Walking(Box<Walkthrough>),
}

pub struct Study {
    document: Document,
    /// The document's revision that the catalogue's entry shows.
    listed_revision: u64,
    catalogue: SharedCatalogue,
    /// The list that the game was chosen from, and its place there.
    listing: Option<(Query, GameRef)>,
    /// The reader's error and warnings.
    problems: Vec<String>,
    /// The reader could not get to the end of it, and it has not been saved since.
    was_cut_short: bool,
    names: OpeningNames,
    mode: Mode,
    /// The way out that would have lost work, which is taken once the person has said what to do.
    leaving: Option<Action>,
    board: BoardControl,
    best_lines: Option<BestLines>,
    review: Option<Review>,
    played_here: Option<PlayedHere>,
    /// The window's size is not known until the first frame.
    has_met_window: bool,
    /// When the next move comes, while the game replays by itself.
    replay_due: Option<Instant>,
    /// How many lines of the notes on the move are scrolled away.
    scroll: usize,
}

impl Study {
    pub fn new(request: StudyRequest, cx: &mut Context) -> Study {
        let StudyRequest { mut document, problems, is_cut_short, orientation, start, listing } =
            request;
        document.begin_study();
        let (catalogue, listing) = match listing {
            Some(listing) => (listing.catalogue, Some((listing.query, listing.game))),
            None => {
                let open = document.own_path().map(Path::to_owned);
                (Catalogue::of_saved(open.map_or(SavedGames::All, SavedGames::AllBut)), None)
            }
        };
        let mut study = Study {
            board: BoardControl::new(document.game(), orientation),
            listed_revision: document.revision(),
            document,
            catalogue,
            listing,
            problems,
            was_cut_short: is_cut_short,
            names: OpeningNames::default(),
            mode: Mode::Browsing,
            leaving: None,
            best_lines: None,
            review: None,
            played_here: None,
            has_met_window: false,
            replay_due: None,
            scroll: 0,
        };
        study.catalogue.lock().on_boards.extend(study.listing.as_ref().map(|&(_, game)| game));
        study.begin_at(start, cx);
        study
    }

    fn begin_at(&mut self, start: StudyStart, cx: &mut Context) {
        match start {
            StudyStart::Replay => self.go(|game| game.go_to_main(0)),
            StudyStart::Find(position) => self.go(|game| {
                let ply = game.line_from(game.root()).position(|node| node.position == position);
                game.go_to_main(ply.unwrap_or(0));
            }),
            StudyStart::Review => {
                self.go(|game| game.go_to_main(0));
                self.start_review(true, cx);
            }
            StudyStart::Analyse => {
                self.toggle_best_lines(cx);
                // With no moves, the arrows would have nowhere to go.
                if self.game().root().children.is_empty() {
                    self.start_moving();
                }
            }
        }
    }

    fn game(&self) -> &Game {
        self.document.game()
    }

    fn player_names(&self) -> PlayerNames {
        panes::player_names(&self.document)
    }

    fn trial(&self) -> Option<&Trial> {
        if let Mode::Trying(trial) = &self.mode { Some(trial) } else { None }
    }

    /// What is on the board.
    fn shown(&self) -> &Game {
        self.trial().map_or(self.game(), |trial| &trial.game)
    }

    fn awaits_move(&self) -> bool {
        match &self.mode {
            Mode::Moving => self.game().outcome().is_none(),
            Mode::Browsing => self.board.is_mid_move(self.game()),
            Mode::Trying(trial) => trial.awaits_move(),
            _ => false,
        }
    }

    /// What the review says of the move at the cursor.
    fn judged(&self) -> Option<&Judged> {
        self.review.as_ref()?.of_step(self.game().cursor())
    }

    fn mistake(&self) -> Option<&Judged> {
        self.judged().filter(|judged| judged.verdict.is_some())
    }

    fn is_reviewing(&self) -> bool {
        self.review.as_ref().is_some_and(Review::is_running)
    }

    /// Drops all that was being worked out for the position before.
    fn reset_for_position(&mut self) {
        self.board = BoardControl::new(self.shown(), self.board.orientation);
        self.best_lines = self.best_lines.as_ref().map(|_| BestLines::default());
        self.review.take_if(|review| !review.fits(self.document.game()));
        self.scroll = 0;
    }

    /// `walk` may only move the cursor.
    fn go<T>(&mut self, walk: impl FnOnce(&mut Game) -> T) {
        let before = self.game().cursor();
        self.document.walk(walk);
        if self.game().cursor() != before {
            self.reset_for_position();
        }
    }

    fn go_to_node(&mut self, node: NodeId) {
        self.go(|game| game.go_to_node(node));
    }

    fn step_forwards(&mut self, cx: &Context) {
        if self.document.walk(Game::forward) {
            self.reset_for_position();
            self.board.show_last_move(self.document.game(), cx);
        }
    }

    /// Goes to the row above or below in the list of moves.
    fn step_row(&mut self, is_down: bool) {
        let (rows, cursor) = (self.game().outline(), self.game().cursor());
        let here = rows.iter().position(|row| row.steps.contains(&cursor));
        let there = if is_down {
            Some(here.map_or(0, |row| row + 1))
        } else {
            here.and_then(|row| row.checked_sub(1))
        };
        match there.map(|row| rows.get(row)) {
            Some(Some(row)) => self.go_to_node(row.steps[0]),
            Some(None) => {}
            None => self.go(|game| game.go_to_main(0)),
        }
    }

    /// The plies of the main line that the review, or anyone, has marked.
    fn marked_plies(&self) -> Vec<usize> {
        let game = self.game();
        let is_judged_so = |ply: usize| {
            let judged =
                self.review.as_ref().and_then(|review| review.plies.get(ply - 1)?.1.as_ref());
            judged.is_some_and(|judged| judged.verdict.is_some())
        };
        let steps = game.line_from(game.root()).enumerate().skip(1);
        let marked_plies =
            steps.filter(|&(ply, node)| node.notes.is_marked_as_fault() || is_judged_so(ply));
        marked_plies.map(|(ply, _)| ply).collect()
    }

    /// Wraps around at either end of the game.
    fn jump_to_mistake(&mut self, is_forwards: bool, cx: &mut Context) {
        let (here, marked_plies) = (self.game().main_ply(), self.marked_plies());
        let next = if is_forwards {
            marked_plies.iter().find(|&&ply| ply > here).or(marked_plies.first())
        } else {
            marked_plies.iter().rfind(|&&ply| ply < here).or(marked_plies.last())
        };
        match next {
            Some(&ply) => self.go(|game| game.go_to_main(ply)),
            None if self.is_reviewing() => cx.tell(words::review::NO_MISTAKES_YET),
            None => cx.tell(words::review::NO_MISTAKES_MARKED),
        }
    }

    /// Makes a change to the tree, which may move the cursor.
    fn edit(
        &mut self,
        change: impl FnOnce(&mut GameEditor) -> Result<(), EditError>,
        cx: &mut Context,
    ) {
        let before = self.game().cursor();
        if let Err(edit_error) = self.document.edit(change) {
            cx.warn(words::study::edit_error(&edit_error));
        } else if self.game().cursor() != before {
            self.reset_for_position();
        }
        self.review.take_if(|review| !review.fits(self.document.game()));
    }

    fn play(&mut self, legal: Move, cx: &mut Context) {
        if let Mode::Trying(trial) = &mut self.mode {
            trial.play(legal, cx);
            return self.board.show_last_move(&trial.game, cx);
        }
        if let Err(edit_error) = self.document.edit(|editor| editor.play(&[legal])) {
            return cx.warn(words::study::edit_error(&edit_error));
        }
        self.board.show_last_move(self.document.game(), cx);
        self.best_lines = self.best_lines.as_ref().map(|_| BestLines::default());
        self.scroll = 0;
    }

    /// Plays the review's better line in place of a mistake, or else the engine's best move.
    fn play_best(&mut self, cx: &mut Context) {
        if let Some(line) = self.mistake().map(|judged| judged.better_line().to_vec()) {
            let ply = self.game().ply();
            self.go(|game| game.go_to_main(ply - 1));
            self.edit(|editor| editor.play(&line), cx);
            self.go(|game| game.go_to(ply));
            self.board.show_last_move(self.document.game(), cx);
        } else if let Some(best) = self.best_lines.as_ref().and_then(|lines| lines.analysis.best())
        {
            self.play(best.first(), cx);
        }
    }

    fn start_moving(&mut self) {
        if self.game().outcome().is_none() {
            self.mode = Mode::Moving;
        }
    }

    fn start_trial(&mut self, cx: &mut Context) {
        let Some(trial) = Trial::new(self.game()) else {
            return cx.tell(words::study::NOTHING_TO_TRY);
        };
        cx.has_given_help = true;
        self.mode = Mode::Trying(Box::new(trial));
        self.reset_for_position();
    }

    fn end_trial(&mut self, keeps_line: bool, cx: &mut Context) {
        if let Mode::Trying(trial) = std::mem::replace(&mut self.mode, Mode::Browsing)
            && keeps_line
        {
            self.go(|game| game.go_to(trial.start));
            self.edit(|editor| editor.play(&trial.moves()), cx);
        }
        self.reset_for_position();
    }

    fn walkthrough(&self, is_from_elsewhere: bool) -> Box<Walkthrough> {
        let (game, names) = (self.document.to_review(), self.player_names());
        Box::new(Walkthrough::waiting(game, names, self.board.orientation, is_from_elsewhere))
    }

    fn start_review(&mut self, is_from_elsewhere: bool, cx: &mut Context) {
        self.review = Review::start(&self.document, cx);
        if self.review.is_none() {
            return cx.warn(words::review::NO_MOVES);
        }
        cx.has_given_help = true;
        self.mode = Mode::Walking(self.walkthrough(is_from_elsewhere));
    }

    fn start_retry(&mut self) {
        if let Some(judged) = self.mistake().cloned() {
            let mut walkthrough = self.walkthrough(false);
            walkthrough.begin_retry(judged);
            self.mode = Mode::Walking(walkthrough);
        }
    }

    fn write_review(&mut self) {
        if let Some(review) = &mut self.review {
            review.write(&mut self.document);
        }
    }

    fn toggle_best_lines(&mut self, cx: &mut Context) {
        self.best_lines = self.best_lines.is_none().then(BestLines::default);
        cx.has_given_help = true;
    }

    /// Replays one move, and allows time for reading its comments.
    fn replay_on(&mut self, cx: &Context) {
        self.step_forwards(cx);
        let words = words::files::comments(self.game().current().notes.comments());
        let pause = REPLAY_PACE + TIME_TO_READ_A_WORD * words.split_whitespace().count() as u32;
        self.replay_due = self.game().next().map(|_| cx.now + pause);
    }

    fn start_replay(&mut self, cx: &Context) {
        self.mode = Mode::Browsing;
        if self.game().next().is_none() {
            self.go(|game| game.go_to_main(0));
            self.replay_due = Some(cx.now + REPLAY_PACE);
        } else {
            self.replay_on(cx);
        }
    }

    fn poll(&mut self, cx: &mut Context) {
        self.board.update(cx);
        if self.replay_due.is_some_and(|due| due <= cx.now) {
            self.replay_on(cx);
        }
        if let Mode::Trying(trial) = &mut self.mode {
            if trial.update(cx) {
                self.board.show_last_move(&trial.game, cx);
            }
        } else if let Some(best_lines) = &mut self.best_lines {
            best_lines.update(self.document.game(), cx);
        }
        if let Some(review) = &mut self.review {
            let cursor = self.document.game().cursor();
            review.update(&mut self.document, cx);
            if self.game().cursor() != cursor {
                self.reset_for_position();
            }
        }
        if let Mode::Walking(walkthrough) = &mut self.mode {
            let story = self.review.as_ref().and_then(|review| review.story.as_ref());
            match story.filter(|_| matches!(walkthrough.page, Page::Waiting)) {
                Some(story) => walkthrough.begin(story.clone()),
                None => walkthrough.update(cx),
            }
        }
        if !self.has_met_window && !cx.window.is_empty() {
            self.has_met_window = true;
            self.played_here = (cx.window.height >= ROOM_FOR_PLAYED_HERE).then(PlayedHere::default);
        }
        cx.poll(
            &self.catalogue,
            self.listing.as_ref().is_some_and(|(query, _)| query.includes_mine),
        );
        if let Some(played_here) = &mut self.played_here {
            played_here.update(self.document.game().position(), &self.catalogue, cx);
        }
        let events = self.document.poll(&cx.services, cx.now);
        self.show_save_events(&events, cx);
    }
}
