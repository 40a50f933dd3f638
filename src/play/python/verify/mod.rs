//! Checks a file's rules against ours.

mod checkers;
mod examiner;
mod exercise;
mod row;

pub use examiner::{Difference, Finding, Given};
pub use exercise::{Unverifiable, Verification, verify};
