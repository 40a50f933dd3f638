//! The network in floating point: what it makes of a position, and which weights are to blame.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use super::samples::{Sample, win_chance};
use crate::engine::board::bits;
use crate::engine::board::grid::SQUARES;
use crate::engine::sets::checkers::net::layers::{
    self, INPUTS, NARROW, NARROW_ONE, PAIRS, PHASES, SCORE_PER_LOGIT, WIDE, WIDE_ONE,
};

/// So many numbers stay in registers while the inputs' rows go by.
const TILE: usize = 64;
/// The row of the biases, which are an input that is always on.
const BIASES: usize = INPUTS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    weights: [[f32; PAIRS]; NARROW],
    pub biases: [f32; NARROW],
    outputs: [f32; NARROW],
}

/// Laid out as `layers::Net` is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    inputs: [[f32; WIDE]; INPUTS + 1],
    pub heads: [Head; PHASES],
}

/// What each layer came to, for one sample.
pub struct Pass {
    inputs: ArrayVec<usize, SQUARES>,
    wide: [f32; WIDE],
    products: [f32; PAIRS],
    phase: usize,
    narrow: [f32; NARROW],
    pub error: f32,
}

impl Weights {
    pub fn flat(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    pub fn wide_biases(&mut self) -> &mut [f32] {
        &mut self.inputs[BIASES]
    }

    /// The stored value of 1.0 for each weight in turn.
    pub fn units() -> impl Iterator<Item = f32> {
        let wide = std::iter::repeat_n(f32::from(WIDE_ONE), (INPUTS + 1) * WIDE);
        wide.chain(std::iter::repeat(NARROW_ONE as f32))
    }

    #[inline(always)]
    pub fn forward(&self, sample: &Sample, pass: &mut Pass) {
        pass.inputs.clear();
        pass.inputs.push(BIASES);
        for (group, squares) in sample.view.groups().into_iter().enumerate() {
            pass.inputs
                .extend(bits(squares.into()).map(|square| SQUARES * group + square as usize));
        }
        for (tile, wide) in pass.wide.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            let mut sums = [0.0f32; TILE];
            for &input in &pass.inputs {
                add(&mut sums, &self.inputs[input].as_chunks().0[tile]);
            }
            for (unit, sum) in wide.iter_mut().zip(sums) {
                *unit = sum.clamp(0.0, 1.0);
            }
        }
        for pair in 0..PAIRS {
            pass.products[pair] = pass.wide[pair] * pass.wide[PAIRS + pair];
        }
        pass.phase = layers::phase(sample.view);
        let head = &self.heads[pass.phase];
        let mut logit = 0.0;
        for (unit, active) in pass.narrow.iter_mut().enumerate() {
            *active = (dot(&pass.products, &head.weights[unit]) + head.biases[unit]).max(0.0);
            logit += *active * head.outputs[unit];
        }
        let score = layers::material(sample.view) as f32 + logit * SCORE_PER_LOGIT as f32;
        pass.error = win_chance(score) - sample.chance;
    }

    /// Adds the slope of the cross-entropy to `gradient`.
    #[inline(always)]
    pub fn backward(&self, pass: &Pass, gradient: &mut Weights) {
        let head = &self.heads[pass.phase];
        let head_gradient = &mut gradient.heads[pass.phase];
        let mut blame = [0.0; PAIRS];
        for (unit, &active) in pass.narrow.iter().enumerate().filter(|&(_, &active)| active > 0.0) {
            let unit_blame = pass.error * head.outputs[unit];
            head_gradient.outputs[unit] += pass.error * active;
            head_gradient.biases[unit] += unit_blame;
            add_scaled(&mut head_gradient.weights[unit], &pass.products, unit_blame);
            add_scaled(&mut blame, &head.weights[unit], unit_blame);
        }
        let unless_clamped =
            |unit: f32, blame: f32| if (unit > 0.0) & (unit < 1.0) { blame } else { 0.0 };
        let mut wide_blame = [0.0; WIDE];
        for pair in 0..PAIRS {
            let [left, right] = [pass.wide[pair], pass.wide[PAIRS + pair]];
            wide_blame[pair] = unless_clamped(left, blame[pair] * right);
            wide_blame[PAIRS + pair] = unless_clamped(right, blame[pair] * left);
        }
        for (tile, &blame) in wide_blame.as_chunks::<TILE>().0.iter().enumerate() {
            for &input in &pass.inputs {
                add(&mut gradient.inputs[input].as_chunks_mut().0[tile], &blame);
            }
        }
    }
}

impl Default for Pass {
    fn default() -> Pass {
        Pass {
            inputs: ArrayVec::new(),
            wide: [0.0; WIDE],
            products: [0.0; PAIRS],
            phase: 0,
            narrow: [0.0; NARROW],
            error: 0.0,
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32; TILE], row: &[f32; TILE]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; PAIRS], row: &[f32; PAIRS], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

#[inline(always)]
fn dot(left: &[f32; PAIRS], right: &[f32; PAIRS]) -> f32 {
    // Separate lanes let the compiler use vectors without reordering any sum.
    let mut lanes = [0.0; 32];
    for (left, right) in left.as_chunks::<32>().0.iter().zip(right.as_chunks::<32>().0) {
        for lane in 0..32 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    let eight: [f32; 8] = std::array::from_fn(|lane| {
        lanes[lane] + lanes[lane + 8] + lanes[lane + 16] + lanes[lane + 24]
    });
    eight.iter().sum()
}
