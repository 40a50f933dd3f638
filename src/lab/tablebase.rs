//! Makes the embedded tablebases, `assets/dtm.bin` and `assets/wdl.bin`.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};

use crate::engine::board::Rules;
use crate::engine::search::Searchable;
use crate::engine::sets::american::American;
use crate::engine::sets::tablebase::dtm::{BLOCK_SIZE, Layout, MOST_PIECES};
use crate::engine::sets::tablebase::packed::WdlTable;
use crate::engine::sets::tablebase::{EMBEDDED_PIECES, Material, Solver, Tablebase};
use crate::play::cores;

/// The DTM entry of a position that is lost with no plies to go.
const LOST_ALREADY: u8 = 1;
const BEST_COMPRESSION: u8 = 10;

fn endings() -> impl Iterator<Item = American> {
    (2..=MOST_PIECES).flat_map(Material::all).flat_map(Material::positions).map(American::from_view)
}

/// `None` outside the tablebase, where the mover has no pieces.
fn index(position: &American, layout: &Layout) -> Option<usize> {
    let view = position.movers_view();
    Some(layout.index(Material::of(view)?, view))
}

/// Whether `position` is won or lost in `plies`, given the entries of all that are settled sooner.
fn is_settled(position: &American, plies: u8, entries: &[u8], layout: &Layout) -> bool {
    let mut can_win = false;
    let mut must_lose = true;
    position.each_move(|bit_move| {
        let entry =
            index(&position.after(bit_move), layout).map_or(LOST_ALREADY, |next| entries[next]);
        let is_known = (1..=plies).contains(&entry);
        let opponent_loses = entry % 2 == 1;
        can_win |= is_known && opponent_loses;
        must_lose &= is_known && !opponent_loses;
    });
    can_win || must_lose
}

/// Settles the positions a ply further from the end on each pass; what is left over is drawn.
fn solve(layout: &Layout) -> Vec<u8> {
    let mut entries = vec![0u8; layout.entries];
    let mut open: Vec<(American, usize)> =
        endings().filter_map(|position| Some((position, index(&position, layout)?))).collect();
    for plies in 0..u8::MAX {
        let before = open.len();
        open.retain(|&(position, index)| {
            if is_settled(&position, plies, &entries, layout) {
                entries[index] = plies + 1;
            }
            entries[index] == 0
        });
        if open.len() == before {
            break;
        }
    }
    entries
}

/// An entry that is never read packs best as a copy of the one before.
fn smooth(entries: &mut [u8], layout: &Layout) {
    let mut is_read = vec![false; entries.len()];
    for position in endings().filter(|position| !position.can_capture()) {
        is_read[index(&position, layout).expect("an ending is in the tables")] = true;
    }
    for index in (1..entries.len()).filter(|&index| !is_read[index]) {
        entries[index] = entries[index - 1];
    }
}

/// The bytes of `assets/dtm.bin`.
pub fn generate_dtm() -> Vec<u8> {
    let layout = Layout::default();
    let mut entries = solve(&layout);
    smooth(&mut entries, &layout);
    let mut ends = Vec::new();
    let mut data = Vec::new();
    for block in entries.chunks(BLOCK_SIZE) {
        data.extend(miniz_oxide::deflate::compress_to_vec(block, BEST_COMPRESSION));
        ends.extend((data.len() as u32).to_le_bytes());
    }
    [ends, data].concat()
}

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
