//! The verdicts on the main line, as they come in.

use crate::engine::coach::review::{self, Judged, USUAL_BUDGET};
use crate::engine::game::NodeId;
use crate::engine::{Game, Side};
use crate::play::Document;
use crate::play::course::own_blunders;
use crate::play::workers::Job;
use crate::tui::context::Context;
use crate::words::{self, PlayerNames};

pub struct Review {
    /// The node after each ply under review, and its verdict once there is one.
    pub plies: Vec<(NodeId, Option<Judged>)>,
    /// How many of the plies are moves. A set-up is a ply too, but is not judged.
    pub moves: usize,
    job: Option<Job<Judged>>,
    /// Empty until every move is judged.
    pub story: Vec<String>,
}

impl Review {
    /// `None` if there are no moves.
    pub fn start(document: &Document, cx: &Context) -> Option<Review> {
        let game = document.to_review();
        let plies = game.main_steps().take(game.ply()).map(|step| (step, None)).collect();
        let moves = Some(game.turns().count()).filter(|&count| count > 0)?;
        let engine = cx.services.engine.clone();
        let job = cx
            .services
            .workers
            .stream(move |stop, report| review::review(game, USUAL_BUDGET, &engine, stop, report));
        Some(Review { plies, moves, job: Some(job), story: Vec::new() })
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

    /// Once every move is judged, the review is written into the game, and one's own blunders become puzzles.
    pub fn update(&mut self, document: &mut Document, cx: &mut Context) {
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
        let game = document.game();
        let is_person =
            |&side: &Side| document.session().is_some_and(|own| own.seat(side).is_human());
        let people: &[Side] = &Side::BOTH.into_iter().filter(is_person).collect::<Vec<_>>();
        let sides = if people.is_empty() { &Side::BOTH[..] } else { people };
        self.story =
            words::review::story(&all, game.result(), &PlayerNames::of_sides(game.kind()), sides);
        for attempt in own_blunders(&all, people, &cx.progress) {
            cx.record_quietly(attempt);
        }
        document.edit(|editor| editor.write_review(|game| words::review::annotate(game, &all)));
    }
}
