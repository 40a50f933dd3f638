//! Guesses at the worth of a position.

pub mod classic;
pub mod net;
pub mod triangle;

use super::value::Score;

/// The search knows an evaluation only through this, so one is easy to replace.
pub trait Evaluate<P> {
    /// Hundredths of a man for the side to move, within `±MAX_ESTIMATE`.
    /// The same position must always get the same score.
    fn evaluate(&mut self, position: &P) -> Score;
}
