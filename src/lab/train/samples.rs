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
