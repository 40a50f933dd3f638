//! The NNUE (efficiently updatable neural network), which corrects a plain count of material.
//!
//! Inputs for the pieces and the steps on each square feed the 512 units of L1. Those are
//! multiplied in pairs, and feed the 16 units of an L2 that is chosen by the phase of the game. All
//! arithmetic is in integers, so every machine agrees.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod network;

use super::bitboard::MoversView;
use crate::engine::search::Score;
use network::{L1_SCALE, PAIRS, finish, phase};

pub use network::{Accumulator, Nnue};

/// The score of `view`. `accumulator` is brought up to date with it.
#[inline(always)]
pub fn evaluate(net: &Nnue, accumulator: &mut Accumulator, view: MoversView) -> Score {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has just been found to have every feature that the function
        // enables.
        #[allow(unsafe_code)]
        return unsafe { avx2::evaluate(net, accumulator, view) };
    }
    evaluate_portable(net, accumulator, view)
}

/// The forward pass for any processor.
pub fn evaluate_portable(net: &Nnue, accumulator: &mut Accumulator, view: MoversView) -> Score {
    let changes = accumulator.advance_to(view);
    for (inputs, sign) in [(changes.added, 1), (changes.dropped, -1)] {
        for &input in inputs.as_slice() {
            for (sum, weight) in accumulator.sums.iter_mut().zip(&net.inputs[input as usize]) {
                *sum = sum.wrapping_add(weight.wrapping_mul(sign));
            }
        }
    }
    let unit = |place: usize| i32::from(accumulator.sums[place].clamp(0, L1_SCALE));
    let one = i32::from(L1_SCALE);
    let active =
        std::array::from_fn(|pair| ((unit(pair) * unit(PAIRS + pair) + one / 2) / one) as i16);
    let head = &net.heads[phase(view)];
    finish(head, head.weights.each_ref().map(|weights| dot(&active, weights)), view)
}

fn dot(active: &[i16; PAIRS], weights: &[i16; PAIRS]) -> i32 {
    let mut total = 0i32;
    for (&unit, &weight) in active.iter().zip(weights) {
        total = total.wrapping_add(i32::from(unit) * i32::from(weight));
    }
    total
}
