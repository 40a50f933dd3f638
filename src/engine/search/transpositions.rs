//! The transposition table (TT), shared by threads without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use bytemuck::{Pod, Zeroable};

use super::value::{PROVED, Score};

/// For replacement, an entry from one search earlier is worth as much as one this much shallower.
const DEPTH_PER_GENERATION: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The best move's place in the order of generation.
    pub best: Option<u8>,
}

impl Entry {
    /// Whether the entry settles a null-window search of `depth` at `beta`.
    #[inline(always)]
    pub fn cuts_off(self, depth: i32, beta: Score) -> bool {
        let is_clear = match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score < beta,
        };
        is_clear && self.depth >= depth
    }
}

/// An entry in one word.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedEntry {
    score: i16,
    depth: u8,
    bound: u8,
    /// One more than `Entry::best`, or 0.
    best: u8,
    generation: u8,
    /// 0 in a slot that was never written.
    is_filled: u16,
}

/// Lockless hashing: the key is stored xored with the data, so a torn write matches no position.
#[derive(Zeroable)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    /// The slot's key and entry.
    #[inline(always)]
    fn read(&self) -> (u64, PackedEntry) {
        let data = self.data.load(Relaxed);
        (self.check.load(Relaxed) ^ data, bytemuck::cast(data))
    }

    #[inline(always)]
    fn write(&self, key: u64, packed: PackedEntry) {
        let data: u64 = bytemuck::cast(packed);
        self.check.store(key ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }
}

type Bucket = [Slot; 2];

/// The results of earlier nodes, kept within a search and from one move to the next.
pub struct TranspositionTable {
    buckets: Box<[Bucket]>,
    generation: AtomicU8,
}

impl TranspositionTable {
    pub const USUAL_KILOBYTES: usize = 32 * 1024;

    /// Pages are touched only as they fill. Huge pages would be zeroed all at once, and make a
    /// short move late.
    pub fn with_kilobytes(kilobytes: usize) -> TranspositionTable {
        let buckets = (kilobytes * 1024 / size_of::<Bucket>()).max(1);
        TranspositionTable {
            buckets: bytemuck::zeroed_slice_box(buckets),
            generation: AtomicU8::new(0),
        }
    }

    /// Ages every entry, so that the next search may overwrite it.
    pub fn next_generation(&self) {
        self.generation.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Prefetches the bucket for `key`: a cache miss takes longer than a whole node's work.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let _bucket = std::ptr::from_ref(self.bucket(key));
        // SAFETY: every x86-64 processor has the instruction, which is a hint and changes nothing.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_bucket.cast());
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.bucket(key).iter().map(Slot::read);
        let (_, packed) = slots.find(|&(stored, packed)| stored == key && packed.is_filled != 0)?;
        Some(Entry {
            score: adjust_for_ply(packed.score.into(), -(ply as Score)),
            bound: match packed.bound {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
            depth: packed.depth.into(),
            best: packed.best.checked_sub(1),
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let generation = self.generation.load(Relaxed);
        let worth_keeping = |slot: &Slot| {
            let (stored, packed) = slot.read();
            if stored == key {
                return i32::MIN;
            }
            i32::from(packed.depth)
                - DEPTH_PER_GENERATION * i32::from(generation.wrapping_sub(packed.generation))
        };
        let [first, second] = self.bucket(key);
        let slot = if worth_keeping(first) <= worth_keeping(second) { first } else { second };
        let packed = PackedEntry {
            score: adjust_for_ply(entry.score, ply as Score) as i16,
            depth: entry.depth as u8,
            bound: entry.bound as u8,
            best: entry.best.map_or(0, |best| best + 1),
            generation,
            is_filled: 1,
        };
        slot.write(key, packed);
    }
}

/// Mate scores count plies from the root in the search, but from the position itself in the TT.
#[inline(always)]
fn adjust_for_ply(score: Score, plies: Score) -> Score {
    if score.abs() >= PROVED { score + score.signum() * plies } else { score }
}
