//! Triangle: a one-row race of ▲ against ■.

pub mod evaluation;
mod illegal_move;
mod ladder;
mod notation;
mod profile;
mod row;
mod rule_set;
pub mod solver;

pub use illegal_move::IllegalMove;
pub use profile::WIDTHS;
pub use row::{Hop, PositionError, Triangle};
pub use solver::Solutions;
