//! The NNUE in floating point, and its forward and backward pass over a group of samples.
//!
//! L1 is worked a tile of units at a time for the whole group, since fetching its rows for each
//! sample from beyond the nearest cache would take most of the time.

use bytemuck::{Pod, Zeroable};

use super::samples::{Sample, win_chance};
use crate::engine::board::bits;
use crate::engine::sets::checkers::nnue::network::{
    self, INPUTS, Inputs, L1_SCALE, L1_SIZE, L2_SCALE, L2_SIZE, PAIRS, PHASES, SCORE_PER_LOGIT,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub weights: [[f32; PAIRS]; L2_SIZE],
    pub biases: [f32; L2_SIZE],
    pub outputs: [f32; L2_SIZE],
}

/// The weights, laid out as the asset is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Weights {
    pub inputs: [[f32; L1_SIZE]; INPUTS],
    pub biases: [f32; L1_SIZE],
    pub heads: [Head; PHASES],
}

impl Weights {
    pub fn flat(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The quantised 1.0 of each weight in turn.
    pub fn scales() -> impl Iterator<Item = f32> {
        let l1 = std::iter::repeat_n(f32::from(L1_SCALE), (INPUTS + 1) * L1_SIZE);
        l1.chain(std::iter::repeat(L2_SCALE as f32))
    }
}

/// The most samples in a pass.
pub const GROUP: usize = 128;
const TILE: usize = 64;
const TILES: usize = L1_SIZE / TILE;

type Tile = [f32; TILE];
/// Some of a group's samples, as bits.
type Members = [u64; GROUP / 64];

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Pass {
    /// The L1 weights, by tile and input.
    rows: [[Tile; INPUTS]; TILES],
    /// The L2 weights, by phase and product.
    columns: [[[f32; L2_SIZE]; PAIRS]; PHASES],
    inputs: [Inputs; GROUP],
    /// L1 by tile and sample: its activations on the way forward, and their gradients on the way
    /// back.
    l1: [[Tile; GROUP]; TILES],
}

impl Pass {
    /// Copies the weights into this layout. It must follow each change to them.
    #[inline(always)]
    pub fn prepare(&mut self, weights: &Weights) {
        for (input, row) in weights.inputs.iter().enumerate() {
            for (tile, part) in row.as_chunks().0.iter().enumerate() {
                self.rows[tile][input] = *part;
            }
        }
        for (columns, head) in self.columns.iter_mut().zip(&weights.heads) {
            for (pair, column) in columns.iter_mut().enumerate() {
                *column = std::array::from_fn(|unit| head.weights[unit][pair]);
            }
        }
    }

    /// Adds the slope of the cross-entropy to `gradient`, and returns the sum of the squared
    /// errors.
    #[inline(always)]
    pub fn run(&mut self, weights: &Weights, group: &[Sample], gradient: &mut Weights) -> f32 {
        for (inputs, sample) in self.inputs.iter_mut().zip(group) {
            *inputs = Inputs::of(sample.view);
        }
        self.forward_l1(weights, group.len());
        let mut squared_error = 0.0;
        for (place, sample) in group.iter().enumerate() {
            let error = self.forward_and_backward_l2(place, sample, weights, gradient);
            squared_error += error * error;
        }
        self.backward_l1(group.len(), gradient);
        squared_error
    }

    /// The forward pass from the inputs to L1.
    #[inline(always)]
    fn forward_l1(&mut self, weights: &Weights, count: usize) {
        for (tile, biases) in weights.biases.as_chunks().0.iter().enumerate() {
            for (units, inputs) in self.l1[tile].iter_mut().zip(&self.inputs[..count]) {
                let mut sums = *biases;
                inputs.each(|input| add(&mut sums, &self.rows[tile][input]));
                for (unit, sum) in units.iter_mut().zip(sums) {
                    *unit = sum.clamp(0.0, 1.0);
                }
            }
        }
    }

    /// The forward pass from L1 to the sample's error, and backpropagation as far as L1.
    #[inline(always)]
    fn forward_and_backward_l2(
        &mut self,
        place: usize,
        sample: &Sample,
        weights: &Weights,
        gradient: &mut Weights,
    ) -> f32 {
        let phase = network::phase(sample.view);
        let (head, gradient) = (&weights.heads[phase], &mut gradient.heads[phase]);
        let (lefts, rights) = self.l1.split_at_mut(TILES / 2);
        let mut products = [0.0; PAIRS];
        for (tile, products) in products.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
            for unit in 0..TILE {
                products[unit] = lefts[tile][place][unit] * rights[tile][place][unit];
            }
        }
        // Seeing through to the next loop, the compiler would work these out without vectors.
        let mut l2_sums = std::hint::black_box(dots(&products, &self.columns[phase]));
        let mut active = 0;
        let mut logit = 0.0;
        for (unit, sum) in l2_sums.iter_mut().enumerate() {
            *sum = (*sum + head.biases[unit]).max(0.0);
            active |= u64::from(*sum > 0.0) << unit;
            logit += *sum * head.outputs[unit];
        }
        let score = network::material(sample.view) as f32 + logit * SCORE_PER_LOGIT as f32;
        let error = win_chance(score) - sample.chance;

        let mut pair_gradient = [0.0; PAIRS];
        for unit in bits(active) {
            let unit = unit as usize;
            let unit_gradient = error * head.outputs[unit];
            gradient.outputs[unit] += error * l2_sums[unit];
            gradient.biases[unit] += unit_gradient;
            add_scaled(&mut gradient.weights[unit], &products, unit_gradient);
            add_scaled(&mut pair_gradient, &head.weights[unit], unit_gradient);
        }
        let unless_clamped = |unit: f32, pair_gradient: f32| {
            if (unit > 0.0) & (unit < 1.0) { pair_gradient } else { 0.0 }
        };
        for (tile, pair_gradient) in pair_gradient.as_chunks::<TILE>().0.iter().enumerate() {
            let (lefts, rights) = (&mut lefts[tile][place], &mut rights[tile][place]);
            for unit in 0..TILE {
                let [left, right] = [lefts[unit], rights[unit]];
                lefts[unit] = unless_clamped(left, pair_gradient[unit] * right);
                rights[unit] = unless_clamped(right, pair_gradient[unit] * left);
            }
        }
        error
    }

    /// Backpropagation from the gradients of L1's units to its weights.
    #[inline(always)]
    fn backward_l1(&self, count: usize, gradient: &mut Weights) {
        let mut all = Members::default();
        let mut having = [Members::default(); INPUTS];
        for (place, inputs) in self.inputs[..count].iter().enumerate() {
            let (word, bit) = (place / 64, 1 << (place % 64));
            all[word] |= bit;
            inputs.each(|input| having[input][word] |= bit);
        }
        for (tile, gradients) in self.l1.iter().enumerate() {
            add_gradients(&mut gradient.biases.as_chunks_mut().0[tile], gradients, all);
            for (row, members) in gradient.inputs.iter_mut().zip(having) {
                if members != Members::default() {
                    add_gradients(&mut row.as_chunks_mut().0[tile], gradients, members);
                }
            }
        }
    }
}

#[inline(always)]
fn add_gradients(slopes: &mut Tile, gradients: &[Tile; GROUP], members: Members) {
    let mut sums = *slopes;
    for (word, members) in members.into_iter().enumerate() {
        for bit in bits(members) {
            add(&mut sums, &gradients[64 * word + bit as usize % 64]);
        }
    }
    *slopes = sums;
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], row: &[f32; N]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += value;
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

/// The dot products of the L2 units.
#[inline(always)]
fn dots(products: &[f32; PAIRS], columns: &[[f32; L2_SIZE]; PAIRS]) -> [f32; L2_SIZE] {
    // Four running sums, so that no addition waits for the one before.
    let mut sums = [[0.0; L2_SIZE]; 4];
    for (products, columns) in products.as_chunks::<4>().0.iter().zip(columns.as_chunks::<4>().0) {
        for turn in 0..4 {
            add_scaled(&mut sums[turn], &columns[turn], products[turn]);
        }
    }
    let [mut total, rest @ ..] = sums;
    for part in &rest {
        add(&mut total, part);
    }
    total
}
