//! The types that every rule set shares, and two helpers for bitboards.

mod bits;
mod direction;
mod draws;
pub mod grid;
mod moves;
mod outcome;
mod rules;
mod shape;
mod side;
mod square;

pub use bits::{bits, mix};
pub use direction::{Direction, offset};
pub use draws::DrawRules;
pub use moves::Move;
pub use outcome::{Outcome, Termination};
pub use rules::{MAX_MOVES, MoveList, Rules, perft};
pub use shape::Shape;
pub use side::{Piece, Side};
pub use square::Square;
