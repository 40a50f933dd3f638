//! Which move to try first, learned from the cut-offs so far.

use super::searchable::SLOTS;

const CEILING: i32 = 8192;

pub struct Ordering {
    alone: [i16; SLOTS],
    /// By the move just before, and by the mover's own move before that.
    following: [Vec<[i16; SLOTS]>; 2],
}

/// The slots of the last two moves, latest first.
pub type Recent = [usize; 2];

impl Ordering {
    pub fn new() -> Ordering {
        Ordering { alone: [0; SLOTS], following: [(); 2].map(|()| vec![[0; SLOTS]; SLOTS]) }
    }

    #[inline(always)]
    pub fn merit(&self, recent: Recent, slot: usize) -> i32 {
        i32::from(self.alone[slot])
            + i32::from(self.following[0][recent[0]][slot])
            + i32::from(self.following[1][recent[1]][slot])
    }

    /// Moves each tally towards the ceiling or the floor, by less the nearer it is.
    #[inline(always)]
    pub fn reward(&mut self, recent: Recent, slot: usize, amount: i32) {
        let [last, own] = &mut self.following;
        for tally in [&mut self.alone[slot], &mut last[recent[0]][slot], &mut own[recent[1]][slot]]
        {
            *tally += (amount - i32::from(*tally) * amount.abs() / CEILING) as i16;
        }
    }
}
