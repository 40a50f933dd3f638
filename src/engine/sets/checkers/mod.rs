//! What both forms of checkers share: one bitboard, one move generator and one kind of network.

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
