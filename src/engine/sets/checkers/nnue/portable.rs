//! The network's forward pass, for any processor.

use super::layers::{Accumulator, Changes, L1_SCALE, Nnue, PAIRS, finish, phase};
use crate::engine::search::Score;
use crate::engine::sets::checkers::view::MoversView;

pub fn evaluate_portable(net: &Nnue, accumulator: &mut Accumulator, view: MoversView) -> Score {
    let mut changes = Changes::default();
    accumulator.advance_to(view, &mut changes);
    for (inputs, sign) in [(changes.added, 1), (changes.dropped, -1)] {
        for input in inputs {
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
