//! The computer opponent.

mod analysis;
mod blinkered;
mod brain;
mod budget;
mod choose;
mod ending;
mod human;
mod level;
mod proof;

pub use analysis::{analyse, exact_analysis, final_value};
pub use brain::Brain;
pub use budget::Budget;
pub use choose::{Choice, Seed, Strength, Style, USUAL_TIME, choose_move};
pub use level::Level;
