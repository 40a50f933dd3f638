//! Matches between programs. Each game runs on the same `GameController` as a person's.

pub mod pairings;
pub mod referee;
mod results;
mod runner;
mod worst_moves;

pub use pairings::{Openings, Pairing, USUAL_GAMES};
pub use referee::{PlayedGame, ThinkingTime};
pub use results::{Accuracy, Lapse, LevelSearch, MatchScore, Placing, Standing};
pub use runner::{Entrant, Match};
pub use worst_moves::worst_moves;
