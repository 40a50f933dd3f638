//! Exact results for every ending of up to four pieces, the 80-ply rule aside.
//!
//! The asset is a byte for each position, deflated in blocks that are unpacked on first use, so
//! no move ever waits for the whole. It starts with each block's end, as little-endian `u32`s.

use std::sync::OnceLock;

use super::index::{ENTRIES, index};
use crate::engine::search::Value;
use crate::engine::sets::checkers::MoversView;

pub const BLOCK_SIZE: usize = 16 * 1024;
const BLOCKS: usize = ENTRIES.div_ceil(BLOCK_SIZE);
const PACKED: &[u8] = include_bytes!("../../../../assets/endgames.bin");

pub struct Endgames {
    unpacked: Vec<OnceLock<Vec<u8>>>,
}

impl Default for Endgames {
    fn default() -> Endgames {
        Endgames { unpacked: vec![OnceLock::new(); BLOCKS] }
    }
}

impl Endgames {
    pub fn value(&self, view: MoversView) -> Option<Value> {
        let index = index(view)?;
        let block = self.unpacked[index / BLOCK_SIZE].get_or_init(|| unpack(index / BLOCK_SIZE));
        Some(Value::from_table(block[index % BLOCK_SIZE].into()))
    }
}

fn unpack(block: usize) -> Vec<u8> {
    let (ends, data) = PACKED.split_at(BLOCKS * size_of::<u32>());
    let end = |block: usize| u32::from_le_bytes(ends.as_chunks().0[block]) as usize;
    let start = if block == 0 { 0 } else { end(block - 1) };
    miniz_oxide::inflate::decompress_to_vec(&data[start..end(block)])
        .expect("the embedded tables are intact")
}
