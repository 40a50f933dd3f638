//! Checks a file's rules against ours.

mod checkers;
mod verifier;
mod exercise;
mod row;

pub use verifier::{Difference, Finding, Observed};
pub use exercise::{Unverifiable, Verification, verify};
