//! Labelled positions, and the files that hold them.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};

use crate::engine::sets::checkers::MoversView;
use crate::engine::sets::checkers::nnue::network::SCORE_PER_LOGIT;

/// A labelled position. A file holds these back to back, in its machine's byte order.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    pub view: MoversView,
    /// The mover's expected result, from 0 to 1.
    pub chance: f32,
}

impl Sample {
    /// The view as one number, to sort and look up by.
    fn position(&self) -> u128 {
        bytemuck::cast(self.view)
    }
}

pub fn win_chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCORE_PER_LOGIT as f32).exp())
}

/// Reads a file of samples. It may still be growing, so a last sample that is cut short is left
/// out.
pub fn read(path: &Path) -> Result<Vec<Sample>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes.chunks_exact(size_of::<Sample>()).map(bytemuck::pod_read_unaligned).collect())
}

/// Leaves one sample of each position, with the mean of its labels. The common positions would
/// otherwise be learned by heart, at the cost of the rest.
pub fn merge_repeats(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_unstable_by_key(Sample::position);
    let merged = |repeats: &[Sample]| {
        let total: f32 = repeats.iter().map(|sample| sample.chance).sum();
        Sample { view: repeats[0].view, chance: total / repeats.len() as f32 }
    };
    samples.chunk_by(|one, other| one.view == other.view).map(merged).collect()
}

/// Splits off the last `count` as a validation set. No position is in both parts, or twice in
/// either.
pub fn hold_out(mut samples: Vec<Sample>, count: usize) -> (Vec<Sample>, Vec<Sample>) {
    let held_out = merge_repeats(samples.split_off(samples.len() - count));
    let taken: HashSet<u128> = held_out.iter().map(Sample::position).collect();
    samples.retain(|sample| !taken.contains(&sample.position()));
    (merge_repeats(samples), held_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(pairs: &[(u32, f32)]) -> Vec<Sample> {
        let sample =
            |&(men, chance)| Sample { view: MoversView { men, ..MoversView::default() }, chance };
        pairs.iter().map(sample).collect()
    }

    fn pairs(samples: &[Sample]) -> Vec<(u32, f32)> {
        samples.iter().map(|sample| (sample.view.men, sample.chance)).collect()
    }

    #[test]
    fn repeats_become_one_sample_with_their_mean() {
        let merged = merge_repeats(samples(&[(2, 1.0), (1, 0.25), (2, 0.5)]));
        assert_eq!(pairs(&merged), [(1, 0.25), (2, 0.75)]);
    }

    #[test]
    fn what_is_held_out_is_not_learned_from() {
        let (learned, held_out) = hold_out(samples(&[(1, 0.0), (2, 0.0), (2, 1.0), (3, 1.0)]), 2);
        assert_eq!(pairs(&learned), [(1, 0.0)]);
        assert_eq!(pairs(&held_out), [(2, 1.0), (3, 1.0)]);
    }
}
