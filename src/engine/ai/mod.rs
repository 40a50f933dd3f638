//! The computer opponent.

mod analysis;
mod budget;
mod choose;
mod endgame;
mod engine;
mod handicapped;
mod level;
mod move_filter;
mod proof;

pub use analysis::{analyse, exact_analysis, final_value};
pub use budget::Budget;
pub use choose::{Choice, Seed, Strength, Style, USUAL_TIME, choose_move};
pub use engine::Engine;
pub use level::Level;
