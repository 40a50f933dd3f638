//! The computer opponent.

mod analysis;
mod choose;
mod endgame;
mod engine;
mod handicapped;
mod lenient;
mod level;

pub use analysis::{analyse, exact_analysis, final_value};
pub use choose::{Choice, Seed, Strength, Style, USUAL_TIME, choose_move};
pub use engine::{Budget, Engine};
pub use level::Level;
