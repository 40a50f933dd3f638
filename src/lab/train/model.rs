//! Fits the NNUE's weights by gradient descent, with the AdamW optimiser.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::pass::{GROUP, Pass, Weights};
use super::samples::Sample;
use crate::engine::sets::checkers::nnue::Nnue;
use crate::engine::sets::checkers::nnue::network::phase;

const BATCH: usize = 2048;
const WEIGHT_DECAY: f32 = 0.003;
/// Keeps each weight, and in practice each sum of them, well within an `i16` once stored.
const WEIGHT_LIMIT: f32 = 5.0;
/// Warm-up: the rate rises over the first batches, while the moments are still unknown.
const WARMUP_BATCHES: f32 = 300.0;

pub struct Model {
    weights: Box<Weights>,
    gradient: Box<Weights>,
    momentum: Box<Weights>,
    variance: Box<Weights>,
    pass: Box<Pass>,
}

impl Model {
    pub fn random(rng: &mut Pcg64Mcg) -> Model {
        let mut model = Model {
            weights: bytemuck::zeroed_box(),
            gradient: bytemuck::zeroed_box(),
            momentum: bytemuck::zeroed_box(),
            variance: bytemuck::zeroed_box(),
            pass: bytemuck::zeroed_box(),
        };
        model.weights.flat().fill_with(|| rng.random_range(-0.12..0.12));
        model.weights.biases.fill(0.3);
        for head in &mut model.weights.heads {
            head.biases.fill(0.3);
        }
        model.variance.flat().fill(1e-6);
        model
    }

    pub fn load(&mut self, net: &Nnue) {
        let stored: &[i16] = bytemuck::cast_slice(std::slice::from_ref(net));
        for ((weight, &stored), unit) in
            self.weights.flat().iter_mut().zip(stored).zip(Weights::scales())
        {
            *weight = f32::from(stored) / unit;
        }
    }

    /// The quantised weights, in the format of the assets.
    pub fn export(&mut self) -> Vec<u8> {
        let stored = self
            .weights
            .flat()
            .iter()
            .zip(Weights::scales())
            .map(|(weight, unit)| (weight * unit).round() as i16);
        stored.flat_map(i16::to_le_bytes).collect()
    }

    /// Learns from `draws` random samples while the rate falls to nothing.
    pub fn fit(&mut self, samples: &[Sample], draws: usize, peak_rate: f32, rng: &mut Pcg64Mcg) {
        let batches = draws / BATCH;
        for done in 0..batches {
            let mut batch: Vec<Sample> =
                (0..BATCH).map(|_| samples[rng.random_range(0..samples.len())]).collect();
            // Like positions together keep one head in the cache, and make the loops predictable.
            batch.sort_by_cached_key(|sample| (phase(sample.view), sample.view.piece_count()));
            let share = (1.0 - done as f32 / batches as f32).min(done as f32 / WARMUP_BATCHES);
            gradient(self, &batch);
            adamw_step(self, peak_rate * share);
        }
    }

    /// The mean squared error over `samples`. This runs a training pass, and drops its gradient.
    pub fn squared_error(&mut self, samples: &[Sample]) -> f64 {
        let squared_error = gradient(self, samples);
        self.gradient.flat().fill(0.0);
        squared_error / samples.len() as f64
    }
}

/// Adds to the gradient, and returns the sum of the squared errors.
#[multiversion::multiversion(targets("x86_64+avx512f+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn gradient(model: &mut Model, samples: &[Sample]) -> f64 {
    let Model { weights, gradient, pass, .. } = model;
    pass.prepare(weights);
    let mut squared_error = 0.0;
    for group in samples.chunks(GROUP) {
        squared_error += f64::from(pass.run(weights, group, gradient));
    }
    squared_error
}

#[multiversion::multiversion(targets("x86_64+avx512f+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn adamw_step(model: &mut Model, rate: f32) {
    let Model { weights, gradient, momentum, variance, .. } = model;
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::samples::win_chance;
    use super::super::selfplay::random_ending;
    use super::*;
    use crate::engine::sets::american::{AmericanRules, EvalData};
    use crate::engine::sets::checkers::Variant;
    use crate::engine::sets::checkers::nnue::{self, Accumulator};

    /// Random positions, labelled by the engine's own reading of `net`.
    fn labelled_by(net: &Nnue, rng: &mut Pcg64Mcg) -> Vec<Sample> {
        let mut last = Accumulator::empty(net);
        let sample = |_| {
            let view = random_ending::<AmericanRules>(rng).movers_view();
            Sample { view, chance: win_chance(nnue::evaluate(net, &mut last, view) as f32) }
        };
        (0..1000).map(sample).collect()
    }

    #[test]
    fn the_model_judges_as_the_engine_does() {
        let rng = &mut Pcg64Mcg::seed_from_u64(1);
        let eval_data = EvalData::default();
        let net = AmericanRules::net(&eval_data);
        let mut model = Model::random(rng);
        model.load(net);
        let squared_error = model.squared_error(&labelled_by(net, rng));
        assert!(squared_error < 1e-4, "{squared_error}");
    }

    #[test]
    fn fitting_learns_the_labels() {
        let rng = &mut Pcg64Mcg::seed_from_u64(1);
        let samples = labelled_by(AmericanRules::net(&EvalData::default()), rng);
        let mut model = Model::random(rng);
        let before = model.squared_error(&samples);
        model.fit(&samples, 600 * BATCH, 0.01, rng);
        let after = model.squared_error(&samples);
        assert!(after < before / 20.0, "from {before} to {after}");
    }
}
