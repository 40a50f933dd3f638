//! The games themselves. Nothing in here knows of terminals, files or printing.

pub mod ai;
pub mod checkers;
pub mod coach;
pub mod errors;
pub mod game;
pub mod kind;
mod notation;
pub mod openings;
pub mod pdn;
mod perft;
pub mod position;
pub mod rules;
pub mod terms;
#[cfg(test)]
pub mod tests;
pub mod text;
pub mod triangle;

pub use errors::{PositionError, Refusal};
pub use game::{Ending, Game, Outcome};
pub use kind::GameKind;
pub use position::{Position, Shape};
pub use rules::{Move, Piece, Side, Square};
pub use terms::{Seat, TimeControl};
