//! Matches between any two players, with each opening played from both sides.

mod arena;
mod contest;
mod entrant;
mod hub;
mod random;
mod score;
mod tuned;

pub use arena::Arena;
pub use contest::Match;
