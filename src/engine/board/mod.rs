//! The types that every rule set shares, and two helpers for bitboards.

pub mod grid;
mod moves;
mod rules;
mod shape;

pub use moves::{Move, Square};
pub use rules::{DrawRules, MAX_MOVES, MoveList, Outcome, Piece, Rules, Side, Termination, perft};
pub use shape::{Direction, Shape, offset};

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros();
        mask &= mask - 1;
        Some(lowest)
    })
}

/// A bijective integer hash, for position keys and seeds.
#[inline(always)]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word ^ (word >> 32)
}
