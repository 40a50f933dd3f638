//! What both forms of checkers share: bitboards, a move generator and an NNUE architecture.

mod bitboard;
mod board;
mod illegal_move;
mod moves;
pub mod nnue;
mod notation;
mod race;
mod rule_set;
mod variant;
mod verdict;
mod view;

pub use bitboard::NEIGHBOURS;
pub use board::{Checkers, PositionError};
pub use illegal_move::IllegalMove;
pub use variant::Variant;
pub use view::{MoversView, advancement, count};
