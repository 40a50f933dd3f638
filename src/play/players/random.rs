//! A player who makes any legal move.

use std::sync::atomic::AtomicBool;

use anyhow::Context;

use super::player::{Player, Reply};
use crate::engine::ai::Budget;
use crate::engine::board::mix;
use crate::engine::{Game, Move};
use crate::play::failure::Failure;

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

    /// `game` once it is `plies` long, or over.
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
