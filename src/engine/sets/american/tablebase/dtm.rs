//! The distance-to-mate (DTM) tablebase: the length of every win with up to four pieces.
//!
//! The asset has a byte for each entry, deflated in blocks that are unpacked on first use, so no
//! move waits for the whole. It starts with each block's end, as little-endian `u32`s. As in the
//! WDL tablebase, a position with a capture is left out, and probed by playing the capture.

use std::sync::OnceLock;

use super::material::Material;
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Value};
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};

pub const MOST_PIECES: u32 = 4;
pub const BLOCK_SIZE: usize = 16 * 1024;
const PACKED: &[u8] = include_bytes!("../../../../../assets/dtm.bin");

/// Where each material's entries start in the asset.
pub struct Layout {
    /// Indexed by `Material::number`.
    starts: Vec<usize>,
    pub entries: usize,
}

impl Default for Layout {
    fn default() -> Layout {
        let mut layout = Layout { starts: vec![0; Material::NUMBERS], entries: 0 };
        for material in (2..=MOST_PIECES).flat_map(Material::all) {
            layout.starts[material.number()] = layout.entries;
            layout.entries += material.entries();
        }
        layout
    }
}

impl Layout {
    #[inline(always)]
    pub fn index(&self, material: Material, view: MoversView) -> usize {
        self.starts[material.number()] + material.index(view)
    }
}

pub struct DtmTables {
    layout: Layout,
    unpacked: Vec<OnceLock<Vec<u8>>>,
}

impl Default for DtmTables {
    fn default() -> DtmTables {
        let layout = Layout::default();
        DtmTables { unpacked: vec![OnceLock::new(); layout.entries.div_ceil(BLOCK_SIZE)], layout }
    }
}

impl DtmTables {
    pub fn value<V: Variant>(&self, position: &Checkers<V>) -> Option<Value> {
        let view = position.movers_view();
        let material = Material::of(view).filter(|material| material.pieces() <= MOST_PIECES)?;
        if !position.can_capture() {
            return Some(self.stored(material, view));
        }
        let mut best = Value::Loss(0);
        position.each_move(|bit_move| {
            // A capture leaves the tablebase only by taking the opponent's last piece.
            let next = self.value(&position.after(bit_move)).unwrap_or(Value::Loss(0));
            best = std::cmp::max_by_key(best, next.one_ply_earlier(), |value| value.score());
        });
        Some(best)
    }

    #[inline]
    pub(super) fn stored(&self, material: Material, view: MoversView) -> Value {
        let index = self.layout.index(material, view);
        let block =
            self.unpacked[index / BLOCK_SIZE].get_or_init(|| self.unpack(index / BLOCK_SIZE));
        Value::from_dtm_entry(block[index % BLOCK_SIZE].into())
    }

    fn unpack(&self, block: usize) -> Vec<u8> {
        let (ends, data) = PACKED.split_at(self.unpacked.len() * size_of::<u32>());
        let end = |block: usize| u32::from_le_bytes(ends.as_chunks().0[block]) as usize;
        let start = if block == 0 { 0 } else { end(block - 1) };
        miniz_oxide::inflate::decompress_to_vec(&data[start..end(block)])
            .expect("the embedded tables are intact")
    }
}
