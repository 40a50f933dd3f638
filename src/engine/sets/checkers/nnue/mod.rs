//! The NNUE (efficiently updatable neural network), which corrects a plain count of material.
//!
//! Inputs for the pieces and the steps on each square feed the 512 units of L1. Those are
//! multiplied in pairs, and feed the 16 units of an L2 that is chosen by the phase of the game. All
//! arithmetic is in integers, so every machine agrees.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod inputs;
pub mod layers;
pub mod portable;

pub use layers::{Accumulator, Nnue};

use super::view::MoversView;
use crate::engine::search::Score;

/// The score of `view`. `accumulator` is brought up to date with it.
#[inline(always)]
pub fn evaluate(net: &Nnue, accumulator: &mut Accumulator, view: MoversView) -> Score {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has just been found to have every feature that the function enables.
        #[allow(unsafe_code)]
        return unsafe { avx2::evaluate(net, accumulator, view) };
    }
    portable::evaluate_portable(net, accumulator, view)
}
