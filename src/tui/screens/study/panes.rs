//! The study board's panes that can be switched on: the engine's lines, "Played here" and the review.

use std::time::Duration;

use crate::engine::ai::Budget;
use crate::engine::coach::review::{self, Judged, USUAL_BUDGET};
use crate::engine::coach::story::Story;
use crate::engine::game::NodeId;
use crate::engine::search::{Analysis, Line, Value};
use crate::engine::{Game, Position};
use crate::play::Document;
use crate::play::catalogue::{Continuation, SharedCatalogue};
use crate::play::course::own_blunders;
use crate::play::people::seated_people;
use crate::play::workers::{Job, cores};
use crate::tui::context::Context;
use crate::words::{self, PlayerNames};

/// The search settles after this long, so that a window left open does not use the processor.
const FIRST_EFFORT: Duration = Duration::from_secs(2);
/// Each request to go deeper takes this many times as long as the last.
const DEEPER: u32 = 4;

enum SearchState {
    Due,
    Running(Job<Analysis>),
    Settled,
}

pub struct BestLines {
    search: SearchState,
    /// The time given to the latest search in this position.
    effort: Duration,
    pub analysis: Analysis,
}

impl Default for BestLines {
    fn default() -> BestLines {
        BestLines { search: SearchState::Due, effort: FIRST_EFFORT, analysis: Analysis::default() }
    }
}

impl BestLines {
    pub fn is_settled(&self) -> bool {
        matches!(self.search, SearchState::Settled)
    }

    /// Nothing is left to find once every move is proved.
    pub fn can_go_deeper(&self) -> bool {
        let is_open = |line: &Line| matches!(line.value, Value::Estimate(_));
        self.is_settled() && self.analysis.lines.iter().any(is_open)
    }

    pub fn go_deeper(&mut self) {
        if self.can_go_deeper() {
            self.effort = self.effort.saturating_mul(DEEPER);
            self.search = SearchState::Due;
        }
    }

    /// Stops the search until the next `update`.
    pub fn pause(&mut self) {
        if let SearchState::Running(_) = self.search {
            self.search = SearchState::Due;
        }
    }

    pub fn update(&mut self, game: &Game, cx: &mut Context) {
        if let SearchState::Due = self.search {
            let game = game.clone();
            self.search = SearchState::Running(cx.run_analyst(
                Budget::Time(self.effort),
                move |analyst, report| {
                    let last =
                        analyst.analyse_reporting(&game, &mut |analysis| report(analysis.clone()));
                    report(last);
                },
            ));
        }
        if let SearchState::Running(job) = &mut self.search {
            // A search that starts again has nothing new to say until it is as deep as the last.
            let is_news =
                |latest: &Analysis| latest.depth == 0 || latest.depth >= self.analysis.depth;
            if let Some(latest) = cx.answer(job).filter(is_news) {
                self.analysis = latest;
            }
            if !job.is_running() {
                self.search = SearchState::Settled;
            }
        }
    }
}

#[derive(Default)]
pub struct PlayedHere {
    pub continuations: Vec<Continuation>,
    pub is_reading: bool,
    /// The position, and the number of games, that they were counted for.
    counted: Option<(Position, usize)>,
}

impl PlayedHere {
    pub fn update(&mut self, position: &Position, catalogue: &SharedCatalogue, cx: &mut Context) {
        cx.poll(catalogue, true);
        let catalogue = catalogue.lock();
        self.is_reading = catalogue.is_reading();
        let due = Some((*position, catalogue.count(true)));
        if self.counted != due {
            self.counted = due;
            self.continuations = catalogue.played_in(position);
        }
    }
}

/// The names that the game was played under.
pub fn player_names(document: &Document) -> PlayerNames {
    document.session().map_or_else(|| PlayerNames::of_tags(document.game()), PlayerNames::of_cards)
}

pub struct Review {
    /// The node after each ply under review, and its verdict once there is one.
    pub plies: Vec<(NodeId, Option<Judged>)>,
    /// How many of the plies are moves. A set-up is a ply too, but is not judged.
    pub moves: usize,
    job: Option<Job<Judged>>,
    /// `None` until every move is judged.
    pub story: Option<Story>,
    /// The document's revision when the review started. `None` once it is written into the game.
    unwritten_since: Option<u64>,
}

impl Review {
    /// `None` if there are no moves.
    pub fn start(document: &Document, cx: &Context) -> Option<Review> {
        let game = document.to_review();
        let plies = game.main_steps().take(game.ply()).map(|step| (step, None)).collect();
        let moves = Some(game.turns().count()).filter(|&count| count > 0)?;
        let job = cx.run_analyst(USUAL_BUDGET, move |analyst, report| {
            review::review(&game, analyst, cores(), report)
        });
        Some(Review {
            plies,
            moves,
            job: Some(job),
            story: None,
            unwritten_since: Some(document.revision()),
        })
    }

    /// Whether the main line still starts with the moves under review.
    pub fn fits(&self, game: &Game) -> bool {
        game.main_steps().take(self.plies.len()).eq(self.plies.iter().map(|&(step, _)| step))
    }

    pub fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(Job::is_running)
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    /// The verdicts so far, in the order of play.
    pub fn judged(&self) -> impl Iterator<Item = &Judged> {
        self.plies.iter().filter_map(|(_, judged)| judged.as_ref())
    }

    pub fn of_step(&self, step: NodeId) -> Option<&Judged> {
        self.plies.iter().find(|&&(known, _)| known == step)?.1.as_ref()
    }

    pub fn update(&mut self, document: &mut Document, cx: &mut Context) {
        self.collect(document, cx);
        // Writing is an edit, so it would end the redo of whatever was undone during the review.
        if !document.can_redo() || self.unwritten_since == Some(document.revision()) {
            self.write(document);
        }
    }

    /// Writes a finished review into the game, unless that has been done.
    pub fn write(&mut self, document: &mut Document) {
        if self.judged().count() == self.moves && self.unwritten_since.take().is_some() {
            let all: Vec<Judged> = self.judged().cloned().collect();
            let names = player_names(document);
            let annotate = |game: &mut Game| words::review::annotate(game, &all, &names);
            document.edit(|editor| editor.write_review(annotate));
        }
    }

    /// Once every move is judged, the story is told, and one's own blunders become puzzles.
    fn collect(&mut self, document: &Document, cx: &mut Context) {
        let Some(job) = &mut self.job else { return };
        for judged in cx.reports(job) {
            let ply = judged.ply;
            self.plies[ply].1 = Some(judged);
        }
        if self.judged().count() < self.moves {
            return;
        }
        self.job = None;
        let all: Vec<Judged> = self.judged().cloned().collect();
        let subject = document.session().and_then(|own| own.lone_person());
        self.story = Some(Story::of(document.game(), &all, subject));
        let Some(session) = document.session() else { return };
        for (side, name) in seated_people(session.seats(), session.player_one()) {
            for attempt in own_blunders(&all, side, &cx.progress_of(name)) {
                cx.record_quietly(name, attempt);
            }
        }
    }
}
