//! Matches between programs. Each game runs on the same `GameController` as a person's.

pub mod pairings;
pub mod referee;
mod results;
mod runner;

pub use pairings::{Openings, Pairing, USUAL_GAMES};
pub use referee::{PlayedGame, ThinkingTime};
pub use results::{Accuracy, Lapse, LevelSearch, MatchScore, Placing};
pub use runner::{Entrant, Match};
