//! Where chance comes from.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use crate::engine::ai::Seed;

/// A seed for play that should differ from game to game.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

/// Someone who gives a seed wants the play to repeat.
pub fn seed_from(given: Option<u64>) -> Seed {
    given.map_or_else(|| Seed::Free(fresh_seed()), Seed::Repeatable)
}
