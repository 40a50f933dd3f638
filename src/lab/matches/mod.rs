//! Matches with tuning options, and self-play.

mod arena;
mod contest;

pub use arena::Arena;
pub use contest::Match;
