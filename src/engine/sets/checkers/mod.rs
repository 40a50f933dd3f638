//! What both forms of checkers share: bitboards, a move generator and an NNUE architecture.

mod bitboard;
mod board;
pub mod nnue;
mod notation;
mod race;
mod rule_set;

pub use bitboard::{MoversView, NEIGHBOURS, advancement, count};
pub use board::{Checkers, PositionError, Variant};
pub use rule_set::IllegalMove;
