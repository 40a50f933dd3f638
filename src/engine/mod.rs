//! The games themselves. Nothing in here knows of terminals, files or English.

pub mod ai;
pub mod board;
pub mod coach;
pub mod game;
mod notation;
pub mod openings;
pub mod pdn;
pub mod search;
pub mod seat;
pub mod sets;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod time_control;

pub use board::{Move, Outcome, Piece, Shape, Side, Square, Termination};
pub use game::Game;
pub use notation::Refusal;
pub use seat::{Name, Program, Seat};
pub use sets::{GameKind, Position, PositionError};
pub use time_control::TimeControl;
