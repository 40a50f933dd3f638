//! Triangle: a one-row race of ▲ against ■.

pub mod evaluation;
mod foul;
mod ladder;
mod notation;
mod profile;
mod row;
mod rule_set;
pub mod solver;

pub use foul::Foul;
pub use profile::WIDTHS;
pub use row::{Hop, PositionError, Triangle};
pub use solver::Solutions;
