//! One material's WDL table, as it is stored.
//!
//! | Bytes | Meaning |
//! | --- | --- |
//! | 8 | `SIGNATURE` |
//! | 4 | The material's counts |
//! | 4 for each block | Where the block ends, counted from the start of the first |
//! | The blocks | Each is deflated by itself, and unpacked on first use |
//! | 4 | The CRC-32 of all the above |
//!
//! Numbers are little-endian. A block is run-length encoded. An entry that is never read joins
//! whichever run it is in, which is what makes the runs long.

use std::borrow::Cow;
use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use super::material::Material;
use crate::engine::search::Wdl;

/// The last byte is the format's number.
const SIGNATURE: &[u8; 8] = b"OLFATES1";
const HEADER_BYTES: usize = SIGNATURE.len() + 4;
const WORD: usize = size_of::<u32>();
pub const ENTRIES_PER_BLOCK: usize = 1 << 18;
const COMPRESSION: u8 = 9;
/// A run is stored as a LEB128 number. This bit says that another byte follows.
const MORE: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The file is something else, another material's table, or in another format.
    Foreign,
    CutShort,
    Altered,
}

pub struct WdlTable {
    bytes: Cow<'static, [u8]>,
    blocks: Vec<OnceLock<Box<[Run]>>>,
}

/// Where a run ends in its block, above two bits for its WDL.
#[derive(Clone, Copy)]
struct Run(u32);

impl Run {
    fn new(end: usize, wdl: Wdl) -> Run {
        Run((end as u32) << 2 | wdl as u32)
    }

    fn end(self) -> usize {
        (self.0 >> 2) as usize
    }

    fn wdl(self) -> Wdl {
        Wdl::ALL[(self.0 & 0b11) as usize]
    }
}

fn header(material: Material) -> Vec<u8> {
    [&SIGNATURE[..], &material.counts()].concat()
}

fn block_count(material: Material) -> usize {
    material.entries().div_ceil(ENTRIES_PER_BLOCK)
}

fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

impl WdlTable {
    /// The bytes of a table whose `blocks` come from `pack_block`.
    pub fn assemble(material: Material, blocks: &[Vec<u8>]) -> Vec<u8> {
        let mut bytes = header(material);
        let mut end = 0;
        for block in blocks {
            end += block.len() as u32;
            bytes.extend(end.to_le_bytes());
        }
        bytes.extend(blocks.iter().flatten());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The length of the table that `bytes` start with.
    pub fn length(material: Material, bytes: &[u8]) -> Option<usize> {
        let blocks_start = HEADER_BYTES + WORD * block_count(material);
        word_at(bytes, blocks_start - WORD)?.checked_add(blocks_start + WORD)
    }

    /// Checks every byte, so that nothing is ever read from a damaged table.
    pub fn open(material: Material, bytes: Cow<'static, [u8]>) -> Result<WdlTable, Damage> {
        if header(material).iter().zip(bytes.iter()).any(|(wanted, found)| wanted != found) {
            return Err(Damage::Foreign);
        }
        if WdlTable::length(material, &bytes).is_none_or(|length| bytes.len() < length) {
            return Err(Damage::CutShort);
        }
        let (contents, checksum) = bytes.split_at(bytes.len() - WORD);
        if checksum != crc32fast::hash(contents).to_le_bytes() {
            return Err(Damage::Altered);
        }
        Ok(WdlTable { bytes, blocks: vec![OnceLock::new(); block_count(material)] })
    }

    /// `None` only from a table that was forged, checksum and all.
    #[inline]
    pub fn wdl(&self, index: usize) -> Option<Wdl> {
        let (block, place) = (index / ENTRIES_PER_BLOCK, index % ENTRIES_PER_BLOCK);
        let runs = self.blocks[block].get_or_init(|| self.unpack(block).unwrap_or_default());
        Some(runs.get(runs.partition_point(|run| run.end() <= place))?.wdl())
    }

    fn unpack(&self, block: usize) -> Option<Box<[Run]>> {
        let (ends, data) = self.bytes[HEADER_BYTES..].split_at(WORD * self.blocks.len());
        let start = if block == 0 { 0 } else { word_at(ends, WORD * (block - 1))? };
        let coded = decompress_to_vec(data.get(start..word_at(ends, WORD * block)?)?).ok()?;
        let mut runs = Vec::with_capacity(coded.len());
        let mut last = Run::new(0, Wdl::Draw);
        for digits in coded.split_inclusive(|digit| digit & MORE == 0) {
            let number =
                digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & !MORE));
            last = Run::new(last.end() + number / 2, next_results(last.wdl())[number % 2]);
            runs.push(last);
        }
        Some(runs.into())
    }
}

/// The results that the next run may have. A run's number is twice its length, plus its index here.
fn next_results(wdl: Wdl) -> [Wdl; 2] {
    match wdl {
        Wdl::Loss => [Wdl::Draw, Wdl::Win],
        Wdl::Draw => [Wdl::Win, Wdl::Loss],
        Wdl::Win => [Wdl::Draw, Wdl::Loss],
    }
}

/// Encodes and deflates one block. `None` is an entry that will never be read.
pub fn pack_block(entries: impl Iterator<Item = Option<Wdl>>) -> Vec<u8> {
    let mut coded = Vec::new();
    let mut write = |before: Wdl, wdl: Wdl, length: usize| {
        let mut number = 2 * length + usize::from(next_results(before)[1] == wdl);
        while number >= usize::from(MORE) {
            coded.push(number as u8 | MORE);
            number >>= 7;
        }
        coded.push(number as u8);
    };
    // The first run is of wins, even if it is empty.
    let (mut before, mut current, mut length) = (Wdl::Draw, Wdl::Win, 0);
    for entry in entries {
        if let Some(wdl) = entry.filter(|&wdl| wdl != current) {
            write(before, current, length);
            (before, current, length) = (current, wdl, 0);
        }
        length += 1;
    }
    write(before, current, length);
    compress_to_vec(&coded, COMPRESSION)
}
