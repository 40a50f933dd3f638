//! Labelled positions, and the files that hold them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};

use crate::engine::sets::checkers::MoversView;
use crate::engine::sets::checkers::net::layers::SCORE_PER_LOGIT;

/// A file is these, one after another, in the byte order of the machine that made it.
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

/// The file may still be growing, so a last sample that is cut short is left out.
pub fn read(path: &Path) -> Result<Vec<Sample>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes.chunks_exact(size_of::<Sample>()).map(bytemuck::pod_read_unaligned).collect())
}

/// Leaves one sample of each position, with the mean of its labels. The common positions would
/// otherwise be learned by heart, at the cost of the rest.
pub fn merge_repeats(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_unstable_by_key(|sample| bytemuck::cast::<MoversView, u128>(sample.view));
    let merged = |repeats: &[Sample]| {
        let total: f32 = repeats.iter().map(|sample| sample.chance).sum();
        Sample { view: repeats[0].view, chance: total / repeats.len() as f32 }
    };
    samples.chunk_by(|one, other| one.view == other.view).map(merged).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_become_one_sample_with_their_mean() {
        let sample =
            |men, chance| Sample { view: MoversView { men, ..MoversView::default() }, chance };
        let merged = merge_repeats(vec![sample(2, 1.0), sample(1, 0.25), sample(2, 0.5)]);
        let found: Vec<_> = merged.iter().map(|sample| (sample.view.men, sample.chance)).collect();
        assert_eq!(found, [(1, 0.25), (2, 0.75)]);
    }
}
