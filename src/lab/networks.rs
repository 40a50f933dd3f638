//! Files of weights.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::sets::checkers::net::Net;

pub fn read(path: &Path) -> Result<Box<Net>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Net::from_bytes(&bytes).with_context(|| {
        let (found, wanted) = (bytes.len(), size_of::<Net>());
        format!("{} has {found} bytes, and a network has {wanted}", path.display())
    })
}
