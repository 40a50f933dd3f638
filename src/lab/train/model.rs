//! The network in floating point, with the gradient descent that fits it.

use bytemuck::{Pod, Zeroable};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::engine::board::bits;
use crate::engine::sets::checkers::MoversView;
use crate::engine::sets::checkers::net::layers::{
    self, INPUTS, NARROW, NARROW_ONE, PHASES, SCORE_PER_LOGIT, WIDE, WIDE_ONE,
};

const BATCH: usize = 1024;
const WEIGHT_DECAY: f32 = 0.01;
/// Keeps 24 inputs and a bias within an `i16` once stored.
const WEIGHT_LIMIT: f32 = 5.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    pub view: MoversView,
    /// The mover's expected result, from 0 to 1.
    pub chance: f32,
}

pub fn win_chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_PER_LOGIT as f32).exp())
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    weights: [[f32; WIDE]; NARROW],
    biases: [f32; NARROW],
    outputs: [f32; NARROW],
}

/// Laid out as `layers::Net` is.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Weights {
    inputs: [[f32; WIDE]; INPUTS],
    biases: [f32; WIDE],
    heads: [Head; PHASES],
}

impl Weights {
    const WIDE_LAYER: usize = (INPUTS + 1) * WIDE;

    fn flat(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The stored value of 1.0 for each weight in turn.
    fn units() -> impl Iterator<Item = f32> {
        let wide = std::iter::repeat_n(f32::from(WIDE_ONE), Weights::WIDE_LAYER);
        wide.chain(std::iter::repeat(NARROW_ONE as f32))
    }
}

/// The weights, and the running moments of the Adam optimiser.
pub struct Model {
    weights: Box<Weights>,
    gradient: Box<Weights>,
    momentum: Box<Weights>,
    variance: Box<Weights>,
}

impl Model {
    pub fn random(rng: &mut Pcg64Mcg) -> Model {
        let mut model = Model {
            weights: bytemuck::zeroed_box(),
            gradient: bytemuck::zeroed_box(),
            momentum: bytemuck::zeroed_box(),
            variance: bytemuck::zeroed_box(),
        };
        model.weights.flat().fill_with(|| rng.random_range(-0.12..0.12));
        model.weights.biases.fill(0.1);
        for head in &mut model.weights.heads {
            head.biases.fill(0.3);
        }
        model.variance.flat().fill(1e-6);
        model
    }

    pub fn load(&mut self, bytes: &[u8]) {
        for ((weight, pair), unit) in
            self.weights.flat().iter_mut().zip(bytes.as_chunks().0).zip(Weights::units())
        {
            *weight = f32::from(i16::from_le_bytes(*pair)) / unit;
        }
    }

    /// In the format of the assets.
    pub fn export(&mut self) -> Vec<u8> {
        let stored = self
            .weights
            .flat()
            .iter()
            .zip(Weights::units())
            .map(|(weight, unit)| (weight * unit).round() as i16);
        stored.flat_map(i16::to_le_bytes).collect()
    }

    /// Learns from `draws` random samples while the rate falls to nothing. Returns the mean
    /// squared error of the last tenth.
    pub fn fit(
        &mut self,
        samples: &[Sample],
        draws: usize,
        peak_rate: f32,
        rng: &mut Pcg64Mcg,
    ) -> f32 {
        let batches = draws / BATCH;
        let mut errors = Vec::new();
        for done in 0..batches {
            let batch: Vec<Sample> =
                (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            errors.push(learn(self, &batch, peak_rate * (1.0 - done as f32 / batches as f32)));
        }
        let last = &errors[batches - batches.div_ceil(10)..];
        last.iter().sum::<f32>() / last.len() as f32
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32; WIDE], row: &[f32; WIDE], factor: f32) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

#[inline(always)]
fn dot(left: &[f32; WIDE], right: &[f32; WIDE]) -> f32 {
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

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn learn(model: &mut Model, batch: &[Sample], rate: f32) -> f32 {
    let Model { weights, gradient, momentum, variance } = model;
    let mut squared_error = 0.0;
    let mut inputs = Vec::new();
    for sample in batch {
        inputs.clear();
        for (group, &squares) in sample.view.groups().iter().enumerate() {
            inputs.extend(bits(squares.into()).map(|square| 32 * group + square as usize));
        }
        let mut wide = weights.biases;
        for &input in &inputs {
            add_scaled(&mut wide, &weights.inputs[input], 1.0);
        }
        for sum in &mut wide {
            *sum = sum.clamp(0.0, 1.0);
        }
        let phase = layers::phase(sample.view);
        let head = &weights.heads[phase];
        let head_gradient = &mut gradient.heads[phase];
        let mut narrow = [0.0; NARROW];
        let mut logit = 0.0;
        for (unit, active) in narrow.iter_mut().enumerate() {
            *active = (dot(&wide, &head.weights[unit]) + head.biases[unit]).max(0.0);
            logit += *active * head.outputs[unit];
        }
        let error =
            win_chance(layers::material(sample.view) as f32 + logit * SCORE_PER_LOGIT as f32)
                - sample.chance;
        squared_error += error * error;

        let mut blame = [0.0; WIDE];
        for (unit, &active) in narrow.iter().enumerate().filter(|&(_, &active)| active > 0.0) {
            let unit_blame = error * head.outputs[unit];
            head_gradient.outputs[unit] += error * active;
            head_gradient.biases[unit] += unit_blame;
            add_scaled(&mut head_gradient.weights[unit], &wide, unit_blame);
            add_scaled(&mut blame, &head.weights[unit], unit_blame);
        }
        for (blame, &active) in blame.iter_mut().zip(&wide) {
            *blame = if (active > 0.0) & (active < 1.0) { *blame } else { 0.0 };
        }
        add_scaled(&mut gradient.biases, &blame, 1.0);
        for &input in &inputs {
            add_scaled(&mut gradient.inputs[input], &blame, 1.0);
        }
    }

    let moments = momentum.flat().iter_mut().zip(variance.flat());
    for ((weight, gradient), (momentum, variance)) in
        weights.flat().iter_mut().zip(gradient.flat()).zip(moments)
    {
        // The small constants keep idle weights out of the slow subnormal range.
        let slope = std::mem::take(gradient) / BATCH as f32 + 1e-15;
        *momentum = 0.9 * *momentum + 0.1 * slope;
        *variance = 0.999 * *variance + 0.001 * slope * slope + 1e-18;
        let step = *momentum / variance.sqrt() + WEIGHT_DECAY * *weight;
        *weight = (*weight - rate * step).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
    }
    squared_error / batch.len() as f32
}
