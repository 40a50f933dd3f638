//! Which move to try first, learned from the cut-offs so far.

use super::searchable::SLOTS;

const CEILING: i32 = 8192;

/// The slots of the last two moves.
#[derive(Clone, Copy, Default)]
pub struct Recent {
    opponents: usize,
    own: usize,
}

impl Recent {
    /// As the other side sees them after a move in `slot`.
    #[inline(always)]
    pub fn then(self, slot: usize) -> Recent {
        Recent { opponents: slot, own: self.opponents }
    }
}

/// Tallies of how well each move has done: by itself, and after each recent move.
pub struct MoveOrdering {
    alone: [i16; SLOTS],
    after_opponents: Vec<[i16; SLOTS]>,
    after_own: Vec<[i16; SLOTS]>,
}

impl MoveOrdering {
    pub fn new() -> MoveOrdering {
        MoveOrdering {
            alone: [0; SLOTS],
            after_opponents: vec![[0; SLOTS]; SLOTS],
            after_own: vec![[0; SLOTS]; SLOTS],
        }
    }

    #[inline(always)]
    pub fn move_score(&self, recent: Recent, slot: usize) -> i32 {
        i32::from(self.alone[slot])
            + i32::from(self.after_opponents[recent.opponents][slot])
            + i32::from(self.after_own[recent.own][slot])
    }

    /// Moves each tally towards the ceiling or the floor, by less the nearer it is.
    #[inline(always)]
    pub fn reward(&mut self, recent: Recent, slot: usize, amount: i32) {
        let tallies = [
            &mut self.alone[slot],
            &mut self.after_opponents[recent.opponents][slot],
            &mut self.after_own[recent.own][slot],
        ];
        for tally in tallies {
            *tally += (amount - i32::from(*tally) * amount.abs() / CEILING) as i16;
        }
    }
}

/// A move's merit and its index among the moves, in one word that sorts by merit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    pub fn new(move_score: i32, index: usize) -> Ranked {
        Ranked(move_score << 8 | index as i32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & 0xff) as usize
    }
}

/// Swaps the best of the moves from `tried` on into that place, and returns its index.
#[inline(always)]
pub fn take_best(queue: &mut [Ranked], tried: usize) -> usize {
    let best = (tried..queue.len()).max_by_key(|&place| queue[place].0).unwrap_or(tried);
    queue.swap(tried, best);
    queue[tried].index()
}
