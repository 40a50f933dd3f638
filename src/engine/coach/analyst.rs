//! The full-strength engine, set to score every legal move.

use std::sync::atomic::AtomicBool;

use crate::engine::ai::{Brain, Budget, analyse};
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Limits, Search, TranspositionTable, Tuning};
use crate::engine::sets::Evaluation;

#[derive(Clone, Copy)]
pub struct Analyst<'a> {
    /// For each position.
    pub budget: Budget,
    pub brain: &'a Brain,
    pub stop: &'a AtomicBool,
}

impl Analyst<'_> {
    pub fn study(&self, game: &Game) -> Analysis {
        self.study_aloud(game, &mut |_| {})
    }

    /// Calls `report` at each depth.
    pub fn study_aloud(&self, game: &Game, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut limits = Limits { margin: Limits::EVERY_MOVE, ..self.budget.limits() };
        // A solve is quick, done once, and worth more than any search: wait for it.
        if game.position().is_solvable() {
            limits.deadline = None;
        }
        let transpositions = &self.brain.transpositions;
        let search = Search { limits, tuning: Tuning::BEST, transpositions, stop: self.stop };
        analyse(game, &search, Evaluation::Learned, &self.brain.knowledge, report)
    }
}

/// Studies `game` with no memory of earlier searches, so that the result depends on `nodes` alone.
pub fn study_afresh(game: &Game, nodes: u64, brain: &Brain) -> Analysis {
    const NODES_A_KILOBYTE: u64 = 64;
    let kilobytes = (nodes / NODES_A_KILOBYTE) as usize;
    let brain = &brain.afresh(kilobytes.clamp(64, TranspositionTable::USUAL_KILOBYTES));
    Analyst { budget: Budget::Nodes(nodes), brain, stop: &AtomicBool::new(false) }.study(game)
}
