//! Exact results for every American ending of up to four pieces, the 80-ply rule aside.
//!
//! The asset is a byte for each position, deflated in blocks that are unpacked on first use, so
//! no move ever waits for the whole. It starts with each block's end, as little-endian `u32`s.

pub mod index;

use std::sync::OnceLock;

use super::value::Value;
use crate::legacy::engine::checkers::American;

pub const BLOCK_SIZE: usize = 16 * 1024;
const BLOCKS: usize = index::ENTRIES.div_ceil(BLOCK_SIZE);

static PACKED: &[u8] = include_bytes!("../../../../../assets/endgames.bin");
static UNPACKED: [OnceLock<Vec<u8>>; BLOCKS] = [const { OnceLock::new() }; BLOCKS];

fn unpack(block: usize) -> Vec<u8> {
    let (ends, data) = PACKED.split_at(4 * BLOCKS);
    let end = |block: usize| u32::from_le_bytes(ends.as_chunks().0[block]) as usize;
    let start = block.checked_sub(1).map_or(0, end);
    miniz_oxide::inflate::decompress_to_vec(&data[start..end(block)])
        .expect("the embedded tables are intact")
}

#[inline(always)]
pub fn probe(position: &American) -> Option<Value> {
    if position.piece_count() > index::MAX_PIECES { None } else { look_up(position) }
}

fn look_up(position: &American) -> Option<Value> {
    let index = index::index(position.movers_view())?;
    let block = UNPACKED[index / BLOCK_SIZE].get_or_init(|| unpack(index / BLOCK_SIZE));
    Some(Value::from_table(block[index % BLOCK_SIZE].into()))
}
