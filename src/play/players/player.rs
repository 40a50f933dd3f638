//! What a table needs of a player that is not a person.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::engine::ai::Budget;
use crate::engine::{Game, Move, Side, Who};

pub trait Player: Send + Sync {
    /// A move at the cursor of `game`, which is not over. The table checks it. This runs on a
    /// thread of its own, and should answer soon after `stop` is set.
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply>;

    /// Whether it would take a draw as `side`. It must answer at once.
    fn accepts_draw(&self, _game: &Game, _side: Side) -> bool {
        false
    }

    fn who(&self) -> Who {
        Who::Guest
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub chosen: Move,
    /// The plies to a win that it has proved and will make, this move included.
    pub wins_in: Option<u16>,
}
