//! Fits the weights by gradient descent, with the Adam optimiser.

use anyhow::{Result, ensure};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::samples::Sample;
use super::weights::{Pass, Weights};
use crate::engine::sets::checkers::net::Net;

const BATCH: usize = 2048;
const WEIGHT_DECAY: f32 = 0.01;
/// Keeps 24 inputs and a bias within an `i16` once stored.
const WEIGHT_LIMIT: f32 = 5.0;
/// The rate rises over the first batches, while the moments are still unknown.
const WARMING_BATCHES: f32 = 300.0;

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
        model.weights.wide_biases().fill(0.3);
        for head in &mut model.weights.heads {
            head.biases.fill(0.3);
        }
        model.variance.flat().fill(1e-6);
        model
    }

    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        ensure!(bytes.len() == size_of::<Net>(), "that file is not a network");
        for ((weight, pair), unit) in
            self.weights.flat().iter_mut().zip(bytes.as_chunks().0).zip(Weights::units())
        {
            *weight = f32::from(i16::from_le_bytes(*pair)) / unit;
        }
        Ok(())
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

    /// Learns from `draws` random samples while the rate falls to nothing.
    pub fn fit(&mut self, samples: &[Sample], draws: usize, peak_rate: f32, rng: &mut Pcg64Mcg) {
        let batches = draws / BATCH;
        for done in 0..batches {
            let batch: Vec<Sample> =
                (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            let share = (1.0 - done as f32 / batches as f32).min(done as f32 / WARMING_BATCHES);
            learn(self, &batch, peak_rate * share);
        }
    }

    pub fn squared_error(&self, samples: &[Sample]) -> f64 {
        let mut pass = Pass::default();
        let squared_error = |sample| {
            self.weights.forward(sample, &mut pass);
            f64::from(pass.error).powi(2)
        };
        samples.iter().map(squared_error).sum::<f64>() / samples.len() as f64
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn learn(model: &mut Model, batch: &[Sample], rate: f32) {
    let Model { weights, gradient, momentum, variance } = model;
    let mut pass = Pass::default();
    for sample in batch {
        weights.forward(sample, &mut pass);
        weights.backward(&pass, gradient);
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
}
