//! Makes `assets/wdl.bin`.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};

use crate::engine::sets::tablebase::packed::WdlTable;
use crate::engine::sets::tablebase::{EMBEDDED_PIECES, Material, Solver, Tablebase};
use crate::play::cores;

/// The bytes of `assets/wdl.bin`. It rests on the embedded DTM, so remake that and compile first.
pub fn generate_wdl() -> Result<Vec<u8>> {
    let tablebase = Tablebase::default();
    let solver = Solver {
        tablebase: &tablebase,
        threads: cores(),
        stop: &AtomicBool::new(false),
        on_progress: &|_| {},
    };
    let materials = Material::all(EMBEDDED_PIECES);
    let mut tables = BTreeMap::new();
    for &material in &materials {
        if tables.contains_key(&material.number()) {
            continue;
        }
        for (solved, bytes) in solver.solve(material).context("a smaller table is missing")? {
            tablebase.install(
                solved,
                WdlTable::open(solved, bytes.clone().into()).ok().context("bad packing")?,
            );
            tables.insert(solved.number(), bytes);
        }
    }
    Ok(materials.iter().flat_map(|material| &tables[&material.number()]).copied().collect())
}
