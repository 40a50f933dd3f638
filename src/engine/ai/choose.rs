//! The one place where the computer picks a move, in every game and at every level.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::analysis::{analyse, final_value};
use super::engine::{Budget, Engine};
use super::handicapped::HandicappedSearch;
use super::level::Level;
use crate::engine::board::{Move, mix};
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, Line, Score, Search, SearchOptions, TranspositionTable, Value,
};
use crate::engine::sets::{Evaluation, GameKind, Handicap, Position};

/// `master`'s time for a move under `Budget::Usual`.
pub const USUAL_TIME: Duration = Duration::from_secs(1);
/// `master`'s nodes for a move with a repeatable seed: a second or two on one thread.
const REPEATABLE_NODES: u64 = 5_000_000;
/// A forced move is only searched for its value.
const FORCED_MOVE_DEPTH: i32 = 6;
const OPENING_PLIES: usize = 6;
/// In the opening, moves this close to the best are as good.
const OPENING_MARGIN: Score = 10;
/// The least evaluation noise in the opening. With half of this, the upper levels barely vary.
const OPENING_EVAL_NOISE: Score = 10;

/// How the computer plays.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub strength: Strength,
    pub seed: Seed,
    /// Whether to pick at random among the good moves of the first few plies.
    pub varies_opening: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Strength {
    Handicapped(Handicap),
    Full { threads: usize, options: SearchOptions, evaluation: Evaluation },
}

#[derive(Clone, Copy, Debug)]
pub enum Seed {
    /// The same seed must give the same move, so nodes are counted instead of time.
    Repeatable(u64),
    /// The seed settles only the choices that are left to chance.
    Free(u64),
}

impl Seed {
    pub fn number(self) -> u64 {
        let (Seed::Repeatable(number) | Seed::Free(number)) = self;
        number
    }
}

impl Style {
    pub fn of(level: Level, kind: GameKind, seed: Seed) -> Style {
        let full = Strength::Full {
            threads: 1,
            options: SearchOptions::BEST,
            evaluation: Evaluation::Nnue,
        };
        let strength = level.handicap(kind).map_or(full, Strength::Handicapped);
        Style { strength, seed, varies_opening: true }
    }

    /// Sets the threads of a full-strength search. The handicapped levels always use one.
    pub fn with_threads(mut self, wanted: usize) -> Style {
        if let Strength::Full { threads, .. } = &mut self.strength {
            *threads = wanted;
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// `None` only when the game is over.
    pub chosen: Option<Move>,
    /// The value of `chosen` to the side that plays it.
    pub value: Value,
    pub depth: i32,
    pub nodes: u64,
}

/// Picks a move at the cursor. Setting `stop` brings the best answer so far at once.
pub fn choose_move(
    game: &Game,
    style: &Style,
    budget: Budget,
    engine: &Engine,
    stop: &AtomicBool,
) -> Choice {
    if let Some(value) = final_value(game) {
        return Choice { chosen: None, value, depth: 0, nodes: 0 };
    }
    let rng = Pcg64Mcg::seed_from_u64(mix(style.seed.number()) ^ game.ply() as u64);
    let mut decision = Decision { game, style, engine, stop, rng };
    match style.strength {
        Strength::Handicapped(handicap) => decision.play_handicapped(budget, handicap),
        Strength::Full { threads, options, evaluation } => {
            decision.play_best(budget, threads, options, evaluation)
        }
    }
}

struct Decision<'a> {
    game: &'a Game,
    style: &'a Style,
    engine: &'a Engine,
    stop: &'a AtomicBool,
    rng: Pcg64Mcg,
}

impl Decision<'_> {
    fn analyse(
        &self,
        engine: &Engine,
        mut limits: Limits,
        options: SearchOptions,
        evaluation: Evaluation,
    ) -> Analysis {
        if self.game.legal_moves().len() == 1 {
            limits.depth = limits.depth.min(FORCED_MOVE_DEPTH);
        }
        let search = Search { limits, options, tt: &engine.tt, stop: self.stop };
        analyse(self.game, &search, evaluation, &engine.eval_data, &mut |_| {})
    }

    fn is_varied_opening(&self) -> bool {
        self.style.varies_opening
            && self.game.ply() < OPENING_PLIES
            && *self.game.start() == Position::start(self.game.kind())
    }

    fn play_best(
        &mut self,
        budget: Budget,
        threads: usize,
        options: SearchOptions,
        evaluation: Evaluation,
    ) -> Choice {
        let game = self.game;
        let is_repeatable = matches!(self.style.seed, Seed::Repeatable(_));
        let budget = match budget {
            Budget::Usual if is_repeatable => Budget::Nodes(REPEATABLE_NODES),
            Budget::Usual if game.position().is_solvable() => Budget::ENDLESS,
            Budget::Usual => Budget::Time(USUAL_TIME),
            given => given,
        };
        let mut limits = Limits { threads, ..budget.limits() };
        let is_opening = self.is_varied_opening();
        if is_opening {
            limits.margin = OPENING_MARGIN;
        }

        let engine = if is_repeatable {
            self.engine.with_empty_tt(TranspositionTable::USUAL_KILOBYTES)
        } else {
            self.engine.clone()
        };
        let analysis = self.analyse(&engine, limits, options, evaluation);
        let best = analysis.best().expect("an unfinished game has a move");
        let is_free = is_opening && !best.value.is_proved();
        let as_good: Vec<&Line> = analysis
            .lines
            .iter()
            .filter(|line| is_free || line.sort_key() == best.sort_key())
            .collect();
        choice(&analysis, as_good.choose(&mut self.rng).copied())
    }

    fn play_handicapped(&mut self, budget: Budget, mut handicap: Handicap) -> Choice {
        // The upper levels have too little noise to vary by themselves. A solvable game is too
        // short to spare any moves for variety.
        if self.is_varied_opening() && !self.game.position().is_solvable() {
            handicap.eval_noise = handicap.eval_noise.max(OPENING_EVAL_NOISE);
        }
        let Decision { game, engine, stop, .. } = *self;
        let (analysis, preferred) =
            HandicappedSearch { game, handicap, limits: budget.limits(), engine, stop }
                .choose(&mut self.rng);
        choice(&analysis, preferred.as_ref())
    }
}

fn choice(analysis: &Analysis, line: Option<&Line>) -> Choice {
    let line = line.expect("an unfinished game has a move");
    Choice {
        chosen: Some(line.first()),
        value: line.value,
        depth: analysis.depth,
        nodes: analysis.nodes,
    }
}
