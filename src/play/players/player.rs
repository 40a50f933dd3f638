//! The `Player` trait, and what a player is made from.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::engine::ai::{Budget, Engine, Seed, USUAL_TIME};
use crate::engine::{Game, GameKind, Move, Position, Side};
use crate::play::failure::{BoardMismatch, Failure};
use crate::play::outside::{Log, Timeouts};
use crate::play::python::CutShort;

/// A source of moves that is not a person.
pub trait Player: Send + Sync {
    /// A move at the cursor of `game`, which is not over. The caller checks that it is legal. This
    /// may run on a worker thread, and should return soon after `stop` is set.
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure>;

    /// Starts up for a game from `start`, so that this is not timed as a move. It need not be called.
    fn prepare(&self, _start: &Position, _seed: u64, _stop: &AtomicBool) -> Result<(), Failure> {
        Ok(())
    }

    /// Whether it would take a draw as `side`. It must answer at once.
    fn accepts_draw(&self, _game: &Game, _side: Side) -> bool {
        false
    }

    /// What an outside program has printed.
    fn log(&self) -> Option<&Log> {
        None
    }

    /// Where its file's top level was cut short. That is returned once for each loading.
    fn take_cut_short(&self) -> Option<CutShort> {
        None
    }

    /// How the player's own board has come to differ from the real one. Each is returned once.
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
    /// The distance in plies to a proved win, this move included.
    pub wins_in: Option<u16>,
}

impl From<Move> for Reply {
    fn from(chosen: Move) -> Reply {
        Reply { chosen, wins_in: None }
    }
}

/// Everything besides its seat that a player is made from.
#[derive(Clone)]
pub struct PlayerSetup {
    pub kind: GameKind,
    pub seed: Seed,
    pub engine: Engine,
    /// For outside programs.
    pub timeouts: Timeouts,
    /// For a move at full strength, where there is no clock.
    pub budget: Budget,
    /// In a match the openings are dealt, and no game may depend on an earlier one.
    pub is_match: bool,
}

impl PlayerSetup {
    /// `time` is for each move. In a seeded match without one, the computer counts nodes, so that
    /// the games repeat.
    pub fn for_match(
        kind: GameKind,
        time: Option<Duration>,
        is_seeded: bool,
        engine: &Engine,
    ) -> PlayerSetup {
        let move_time = time.unwrap_or(USUAL_TIME);
        let (seed, budget) = if is_seeded && time.is_none() {
            (Seed::Repeatable(0), Budget::Usual)
        } else {
            (Seed::Free(0), Budget::Time(move_time))
        };
        let timeouts = Timeouts::in_a_match(move_time);
        PlayerSetup { kind, seed, engine: engine.clone(), timeouts, budget, is_match: true }
    }

    pub fn with_seed(&self, number: u64) -> PlayerSetup {
        let seed = match self.seed {
            Seed::Repeatable(_) => Seed::Repeatable(number),
            Seed::Free(_) => Seed::Free(number),
        };
        PlayerSetup { seed, ..self.clone() }
    }
}
