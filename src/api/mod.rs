//! The library's public types and functions.

pub mod checkers;
mod game;
mod players;
pub mod triangle;

pub use game::{Error, Game, Level, Move, Outcome, Piece, Rules, Side};
#[cfg(feature = "terminal")]
pub use players::play;
pub use players::{Bot, Forfeit, Match, Player, Standing};
