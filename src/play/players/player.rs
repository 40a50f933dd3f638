//! What a table needs of a player that is not a person.

use std::fmt;
use std::sync::atomic::AtomicBool;

use crate::engine::ai::Budget;
use crate::engine::{Game, Move, Position, Side};
use crate::play::failure::{BoardMismatch, Failure};
use crate::play::outside::Log;

pub trait Player: Send + Sync {
    /// A move at the cursor of `game`, which is not over. The table checks it. This may run on a
    /// thread of its own, and should answer soon after `stop` is set.
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure>;

    /// Gets ready for a game from `start`, so that the time for that is no move's. `choose` works without it.
    fn prepare(&self, _start: &Position, _seed: u64, _stop: &AtomicBool) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether it would take a draw as `side`. It must answer at once.
    fn accepts_draw(&self, _game: &Game, _side: Side) -> bool {
        false
    }

    /// Where whatever it prints goes, if it is an outside program.
    fn log(&self) -> Option<&Log> {
        None
    }

    /// What has gone wrong with its own picture of the game since this was last asked.
    fn take_mismatch(&self) -> Option<BoardMismatch> {
        None
    }
}

impl fmt::Debug for dyn Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Player")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub chosen: Move,
    /// The plies to a win that it has proved and will make, this move included.
    pub wins_in: Option<u16>,
}

impl From<Move> for Reply {
    fn from(chosen: Move) -> Reply {
        Reply { chosen, wins_in: None }
    }
}
