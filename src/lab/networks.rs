//! Files of weights.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::sets::checkers::nnue::Nnue;

pub fn read(path: &Path) -> Result<Box<Nnue>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Nnue::from_bytes(&bytes).with_context(|| {
        let (found, wanted) = (bytes.len(), size_of::<Nnue>());
        format!("{} has {found} bytes, and a network has {wanted}", path.display())
    })
}
