//! Whoever can be seated, one's own code included.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;

use super::game::Game;
use super::terms::{Error, Level, Move};
use crate::engine::ai::Budget;
use crate::engine::{self, Name, Seat};
use crate::play::Failure;
use crate::play::players::{self, Reply};
use crate::words;

/// A player of your own. Any closure from `&Game` to [`Move`] is one.
pub trait Bot: Send {
    /// One of `game.legal_moves()`, of which there is at least one. Another move, or a panic,
    /// forfeits a game in a match, and pauses one on the screen.
    fn choose_move(&mut self, game: &Game) -> Move;
}

impl<F: FnMut(&Game) -> Move + Send> Bot for F {
    fn choose_move(&mut self, game: &Game) -> Move {
        self(game)
    }
}

impl Bot for Box<dyn Bot> {
    fn choose_move(&mut self, game: &Game) -> Move {
        self.as_mut().choose_move(game)
    }
}

/// Someone to seat. It parses from whatever `--second` takes: `club`, `human:Ann`, `game.py`,
/// `bot:COMMAND`. Its clones share one [`Bot`].
#[derive(Clone, Debug)]
pub struct Player {
    pub(super) seat: Seat,
    pub(super) guest: Option<Arc<dyn players::Player>>,
}

impl Player {
    /// A person at the keyboard.
    #[must_use]
    pub fn human() -> Player {
        Player { seat: Seat::HUMAN, guest: None }
    }

    /// The computer.
    #[must_use]
    pub fn computer(level: Level) -> Player {
        Player { seat: Seat::Computer(level.0), guest: None }
    }

    /// Your own code, by the `name` that screens and records give it. It runs on another thread,
    /// and is waited for however long it takes.
    #[must_use]
    pub fn bot(name: &str, bot: impl Bot + 'static) -> Player {
        Player { seat: Seat::Guest(Name::new(name)), guest: Some(Arc::new(Guest(Mutex::new(bot)))) }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Player, Error> {
        Ok(Player {
            seat: text.parse().map_err(|fault| Error(words::players::bad_seat(fault)))?,
            guest: None,
        })
    }
}

struct Guest<B>(Mutex<B>);

impl<B: Bot> players::Player for Guest<B> {
    fn choose(&self, game: &engine::Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Ok(self.0.lock().choose_move(&Game(game.clone())).0.into())
    }
}
