//! The full-strength engine, set to score every legal move.

use std::sync::atomic::AtomicBool;

use crate::engine::ai::{Brain, Budget, analyse, exact_analysis};
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, Line, Score, Search, TranspositionTable, Tuning, Value,
};
use crate::engine::sets::{Evaluation, Position};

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
        self.search(game, Limits::EVERY_MOVE, report)
    }

    /// It scores no other move, and so sees further than `study`.
    pub fn best_line(&self, game: &Game) -> Option<Line> {
        self.search(game, 0, &mut |_| {}).lines.into_iter().next()
    }

    fn search(&self, game: &Game, margin: Score, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut limits = Limits { margin, ..self.budget.limits() };
        // A solve is quick, done once, and worth more than any search: wait for it.
        if game.position().is_solvable() {
            limits.deadline = None;
        }
        let transpositions = &self.brain.transpositions;
        // To go back to a position once throws nothing away, and saves nothing.
        let tuning = Tuning { counts_repeats: true, ..Tuning::BEST };
        let search = Search { limits, tuning, transpositions, stop: self.stop };
        let mut analysis =
            analyse(game, &search, Evaluation::Learned, &self.brain.knowledge, report);
        if analysis.depth > 0 && !game.position().is_solvable() {
            for line in &mut analysis.lines {
                self.play_out(game.position(), line);
            }
        }
        analysis
    }

    /// A search's line stops where the tables take over, which may be just short of its point.
    fn play_out(&self, start: &Position, line: &mut Line) {
        let end = line.moves.iter().try_fold(*start, |position, &legal| position.after(legal));
        let exact = end.and_then(|end| exact_analysis(&Game::new(end), &self.brain.knowledge));
        let decisive =
            exact.as_ref().and_then(Analysis::best).filter(|rest| rest.value != Value::Draw);
        line.moves.extend(decisive.iter().flat_map(|rest| &rest.moves));
    }
}

/// Studies `game` with no memory of earlier searches, so that the result depends on `nodes` alone.
pub fn study_afresh(game: &Game, nodes: u64, brain: &Brain) -> Analysis {
    const NODES_A_KILOBYTE: u64 = 64;
    let kilobytes = (nodes / NODES_A_KILOBYTE) as usize;
    let brain = &brain.afresh(kilobytes.clamp(64, TranspositionTable::USUAL_KILOBYTES));
    Analyst { budget: Budget::Nodes(nodes), brain, stop: &AtomicBool::new(false) }.study(game)
}
