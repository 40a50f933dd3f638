//! The computer opponent.

mod analysis;
mod choose;
pub mod eval;
mod level;
mod proof;
pub mod search;
pub mod solver;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod value;

pub use analysis::{Analysis, Judgement, Line, analyse, final_value};
pub use choose::{Choice, Request, choose_move};
pub use level::Level;
pub use search::{Limits, Memory, Search, Tuning};
pub use solver::is_solvable;
pub use value::Value;
