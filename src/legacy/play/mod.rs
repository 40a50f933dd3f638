//! A game being played, whatever shows it.

pub mod clock;
pub mod history;
pub mod job;
pub mod picks;
mod saving;
mod session;
#[cfg(test)]
mod tests;
pub mod training;
pub mod words;

pub use session::Session;

/// A seed for play that should differ from game to game.
pub fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}
