//! The players that need no outside program: our own engine at any level, and a random mover.

use std::sync::atomic::AtomicBool;

use anyhow::Context;

use super::player::{Player, PlayerSetup, Reply};
use crate::engine::ai::{Budget, Engine, Level, Strength, Style, choose_move};
use crate::engine::board::mix;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::search::{Score, TranspositionTable, Value};
use crate::engine::{Game, Move, Side};
use crate::play::failure::Failure;

/// Enough to judge an offer of a draw, and too few to be noticed.
const DRAW_NODES: u64 = 20_000;
const LONG_GAME: usize = 40;
/// The computer takes a draw below these scores: when worse, or when a long game is level.
const WORSE: Score = -30;
const NO_BETTER: Score = 15;

#[derive(Clone)]
pub struct Computer {
    pub style: Style,
    pub engine: Engine,
    /// For a move, where there is no clock.
    pub budget: Budget,
}

impl Computer {
    pub fn new(level: Level, setup: &PlayerSetup) -> Computer {
        let PlayerSetup { kind, seed, is_match, ref engine, .. } = *setup;
        Computer {
            style: Style { varies_opening: !is_match, ..Style::of(level, kind, seed) },
            engine: if is_match {
                engine.with_empty_tt(TranspositionTable::USUAL_KILOBYTES)
            } else {
                engine.clone()
            },
            // A handicapped level counts its own nodes.
            budget: if level.handicap(kind).is_some() { Budget::Usual } else { setup.budget },
        }
    }
}

impl Player for Computer {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure> {
        let budget = if budget == Budget::Usual { self.budget } else { budget };
        let choice = choose_move(game, &self.style, budget, &self.engine, stop);
        let wins_in = match (self.style.strength, choice.value) {
            // A handicapped level may yet throw its win away.
            (Strength::Full { .. }, Value::Win(plies)) => Some(plies),
            _ => None,
        };
        Ok(Reply { chosen: choice.chosen.context("the game is over")?, wins_in })
    }

    fn accepts_draw(&self, game: &Game, side: Side) -> bool {
        let analysis = analyse_with_empty_tt(game, DRAW_NODES, &self.engine);
        let movers = analysis.best().map_or(Value::Draw, |best| best.value);
        let own = if side == game.side() { movers } else { -movers };
        let enough = if game.ply() >= LONG_GAME { NO_BETTER } else { WORSE };
        own == Value::Draw || own.score() < enough
    }
}

/// Makes any legal move. The choice depends only on the seed and the game.
pub struct Random {
    pub seed: u64,
}

impl Random {
    /// `None` once the game is over.
    fn pick(&self, game: &Game) -> Option<Move> {
        let moves = game.legal_moves();
        let place = mix(self.seed ^ mix(game.ply() as u64)).checked_rem(moves.len() as u64)?;
        Some(moves[place as usize])
    }

    /// Plays random moves until `game` is `plies` long, or over.
    pub fn open(&self, mut game: Game, plies: usize) -> Game {
        while game.ply() < plies
            && let Some(legal) = self.pick(&game)
        {
            game.play(legal).expect("a listed move is legal");
        }
        game
    }
}

impl Player for Random {
    fn choose(&self, game: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Ok(self.pick(game).context("the game is over")?.into())
    }
}

/// Stands in for a guest of an earlier run, or for a program that nobody has allowed to start.
pub struct Absent;

impl Player for Absent {
    fn choose(&self, _: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Err(Failure::Absent)
    }
}
