//! Matches between programs, at the same table as people play at.

mod accuracy;
mod entrant;
mod ladder;
pub mod pairings;
pub mod referee;
mod runner;
mod score;

pub use accuracy::{Accuracy, Lapse};
pub use entrant::{Entrant, computers_time};
pub use ladder::{Ladder, Placing};
pub use pairings::{Openings, Pairing, USUAL_GAMES};
pub use referee::{Played, ThinkingTime};
pub use runner::Match;
pub use score::MatchScore;
