//! Helping a person get better: hints, reviews, puzzles and lessons.

mod analyst;
pub mod assessment;
pub mod exercise;
pub mod hint;
pub mod lessons;
pub mod puzzles;
pub mod review;

pub use analyst::{Analyst, study_afresh};
