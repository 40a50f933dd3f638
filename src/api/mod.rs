//! The library's public types and functions. Whatever is public here is kept for good.

mod best;
pub mod checkers;
mod game;
mod matches;
mod player;
#[cfg(feature = "terminal")]
mod screen;
mod terms;
pub mod triangle;

pub use game::Game;
pub use matches::{Forfeit, Match, Standing};
pub use player::{Bot, Player};
#[cfg(feature = "terminal")]
pub use screen::play;
pub use terms::{Error, Level, Move, Outcome, Piece, Rules, Side};
