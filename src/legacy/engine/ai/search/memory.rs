//! The transposition table, shared by threads without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use crate::legacy::engine::ai::value::{PROVED, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The best move's place in the order of generation.
    pub best: Option<u8>,
}

/// The key is stored xored with the data, so a slot torn by two writers matches no position.
type Slot = [AtomicU64; 2];
const SLOTS_A_BUCKET: usize = 2;

/// What searches remember, within a move and from one move to the next.
pub struct Memory {
    buckets: Box<[[Slot; SLOTS_A_BUCKET]]>,
    age: AtomicU8,
}

impl Memory {
    /// Pages are only touched as they fill.
    pub fn with_kilobytes(kilobytes: usize) -> Memory {
        let buckets = (kilobytes * 1024 / size_of::<[Slot; SLOTS_A_BUCKET]>()).max(1);
        Memory { buckets: bytemuck::zeroed_slice_box(buckets), age: AtomicU8::new(0) }
    }

    /// Lets the next search overwrite what earlier ones stored.
    pub fn grow_older(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; SLOTS_A_BUCKET] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn recall(&self, key: u64, ply: usize) -> Option<Entry> {
        let data = self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key && data != 0).then_some(data)
        })?;
        let [low, high, depth, bound, best, ..] = data.to_le_bytes();
        Some(Entry {
            score: shifted(i16::from_le_bytes([low, high]).into(), -(ply as Score)),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost][usize::from(bound) % 3],
            depth: depth.into(),
            best: best.checked_sub(1),
        })
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, entry: Entry) {
        let age = self.age.load(Relaxed);
        let worth = |[check, data]: &Slot| {
            let data = data.load(Relaxed);
            let [_, _, depth, _, _, stored_age, ..] = data.to_le_bytes();
            if check.load(Relaxed) ^ data == key {
                i32::MIN
            } else {
                i32::from(depth) - 8 * i32::from(age.wrapping_sub(stored_age))
            }
        };
        let [first, second] = self.bucket(key);
        let [check, slot] = if worth(first) <= worth(second) { first } else { second };
        let [low, high] = (shifted(entry.score, ply as Score) as i16).to_le_bytes();
        let best = entry.best.map_or(0, |best| best + 1);
        let data =
            u64::from_le_bytes([low, high, entry.depth as u8, entry.bound as u8, best, age, 1, 0]);
        check.store(key ^ data, Relaxed);
        slot.store(data, Relaxed);
    }
}

impl Default for Memory {
    fn default() -> Memory {
        Memory::with_kilobytes(32 * 1024)
    }
}

/// The search counts a proved result's distance from the root, the table from the position itself.
#[inline(always)]
fn shifted(score: Score, plies: Score) -> Score {
    if score.abs() >= PROVED { score + score.signum() * plies } else { score }
}
