//! Matches with tuning options, and self-play.

mod arena;
mod contest;
mod sprt;
mod tuned;

pub use arena::Arena;
pub use contest::Match;
