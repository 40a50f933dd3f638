//! Triangle: a one-row race of ▲ against ■.

pub mod evaluation;
mod profile;
mod row;
mod rule_set;
pub mod solver;

pub use profile::WIDTHS;
pub use row::{Hop, PositionError, Triangle};
pub use rule_set::IllegalMove;
pub use solver::Solutions;
