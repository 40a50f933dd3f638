//! Helping a person get better: hints, reviews, puzzles and lessons.

mod analyst;
pub mod assessment;
pub mod exercise;
pub mod hint;
pub mod ideas;
pub mod lessons;
pub mod puzzles;
pub mod rehearsal;
pub mod review;
pub mod story;
pub mod verdict;

pub use analyst::{Analyst, analyse_with_empty_tt};
