//! The full-strength engine, set to score every legal move.

use std::sync::atomic::AtomicBool;

use crate::engine::ai::{Budget, Engine, analyse, exact_analysis};
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, Line, Score, Search, SearchOptions, TranspositionTable, Value,
};
use crate::engine::sets::{Evaluation, Position};

#[derive(Clone, Copy)]
pub struct Analyst<'a> {
    /// The budget for each position.
    pub budget: Budget,
    pub engine: &'a Engine,
    pub stop: &'a AtomicBool,
}

impl Analyst<'_> {
    pub fn analyse(&self, game: &Game) -> Analysis {
        self.analyse_reporting(game, &mut |_| {})
    }

    /// Like `analyse`, calling `report` at each depth.
    pub fn analyse_reporting(&self, game: &Game, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.search(game, Limits::EVERY_MOVE, report)
    }

    /// Like `analyse`, with an empty TT, so that a budget of nodes always gives the same result.
    pub fn analyse_afresh(&self, game: &Game) -> Analysis {
        Analyst { engine: &self.fresh_engine(1), ..*self }.analyse(game)
    }

    /// The engine with an empty TT, of a size for so many searches. A larger one takes time to map.
    pub fn fresh_engine(&self, searches: u64) -> Engine {
        const NODES_PER_KILOBYTE: u64 = 64;
        let kilobytes = self.budget.limits().nodes.saturating_mul(searches) / NODES_PER_KILOBYTE;
        let most = TranspositionTable::USUAL_KILOBYTES as u64;
        self.engine.with_empty_tt(kilobytes.clamp(64, most) as usize)
    }

    /// The best line alone. Scoring no other move, this search goes deeper than `analyse`.
    pub fn best_line(&self, game: &Game) -> Option<Line> {
        self.search(game, 0, &mut |_| {}).lines.into_iter().next()
    }

    fn search(&self, game: &Game, margin: Score, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut limits = Limits { margin, ..self.budget.limits() };
        // A solve is quick, done once, and worth more than any search: wait for it.
        if game.position().is_solvable() {
            limits.deadline = None;
        }
        let tt = &self.engine.tt;
        // To go back to a position once throws nothing away, and saves nothing.
        let options = SearchOptions { counts_repeats: true, ..SearchOptions::BEST };
        let search = Search { limits, options, tt, stop: self.stop };
        let mut analysis = analyse(game, &search, Evaluation::Nnue, &self.engine.eval_data, report);
        if analysis.depth > 0 && !game.position().is_solvable() {
            for line in &mut analysis.lines {
                self.play_out(game.position(), line);
            }
        }
        analysis
    }

    /// Extends `line` with perfect play: a search stops where exact values take over, which may be
    /// just short of the line's point.
    fn play_out(&self, start: &Position, line: &mut Line) {
        let end = line.moves.iter().try_fold(*start, |position, &legal| position.after(legal));
        let exact = end.and_then(|end| exact_analysis(&Game::new(end), &self.engine.eval_data));
        let decisive =
            exact.as_ref().and_then(Analysis::best).filter(|rest| rest.value != Value::Draw);
        line.moves.extend(decisive.iter().flat_map(|rest| &rest.moves));
    }
}

/// Analyses `game` with an empty TT, so that the result depends on `nodes` alone.
pub fn analyse_with_empty_tt(game: &Game, nodes: u64, engine: &Engine) -> Analysis {
    let stop = &AtomicBool::new(false);
    Analyst { budget: Budget::Nodes(nodes), engine, stop }.analyse_afresh(game)
}
