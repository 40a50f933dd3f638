//! Matches between programs, at the same table as people play at.

mod accuracy;
mod entrant;
pub mod fixtures;
mod ladder;
pub mod referee;
mod runner;
mod score;

pub use accuracy::{Accuracy, Lapse};
pub use entrant::{Entrant, computers_time};
pub use fixtures::{Fixture, Openings, USUAL_GAMES};
pub use ladder::{Ladder, Placing};
pub use referee::{Played, Usage};
pub use runner::Match;
pub use score::Score;
