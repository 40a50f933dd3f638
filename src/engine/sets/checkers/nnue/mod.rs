//! A small network, learned from self-play, that corrects a plain count of material.
//!
//! Inputs for the pieces and the steps on each square feed a wide layer. Its units are multiplied in
//! pairs, and feed a narrow layer chosen by the phase of the game. Everything is whole numbers, so
//! every machine agrees.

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
