//! Solves Triangle exactly, by retrograde analysis.
//!
//! A position is seen by its mover, who heads for the high bits. His pieces are all below the
//! enemy's, so the occupied squares and the number that are his say everything. Predecessors are
//! generated, not stored, which keeps the whole solution at two bytes a position.

use std::sync::OnceLock;

use parking_lot::{Mutex, MutexGuard};

use super::row::Triangle;
use crate::engine::search::Value;

pub const WIDEST_SOLVED: usize = 20;
/// Up to this width, solving is too quick to be worth giving up.
const WIDEST_INSTANT: usize = 11;
/// The work between two chances to give up: under a millisecond's worth.
const POSITIONS_PER_ADVANCE: usize = 4096;
/// Flags an unresolved entry, whose low bits count the moves that are not yet known to lose.
const UNRESOLVED: u16 = 0x8000;

/// The widths that have been solved, or begun.
#[derive(Default)]
pub struct Solutions([Width; WIDEST_SOLVED + 1]);

#[derive(Default)]
struct Width {
    solution: OnceLock<Solution>,
    unfinished: Mutex<Option<Solver>>,
}

impl Solutions {
    #[inline(always)]
    pub fn get(&self, width: usize) -> Option<&Solution> {
        self.0.get(width)?.solution.get()
    }

    /// Solves `width` on the caller's thread. Callers who want the same width take turns, so each
    /// can give up in good time.
    pub fn solve(&self, width: usize, give_up: &dyn Fn() -> bool) -> Option<&Solution> {
        let Width { solution, unfinished } = self.0.get(width)?;
        let mut unfinished = unfinished.lock();
        while solution.get().is_none() && (width <= WIDEST_INSTANT || !give_up()) {
            let mut solver = unfinished.take().unwrap_or_else(|| Solver::new(width));
            solver.advance();
            if solver.is_finished() {
                solution.get_or_init(|| solver.solution);
            } else {
                *unfinished = Some(solver);
                MutexGuard::bump(&mut unfinished);
            }
        }
        solution.get()
    }
}

pub struct Solution {
    width: usize,
    /// Each is `UNRESOLVED`, or as `Value::from_dtm_entry` reads it.
    entries: Vec<u16>,
}

impl Solution {
    /// `position` must have this solution's width.
    pub fn value(&self, position: &Triangle) -> Value {
        let (own, enemy) = position.movers_view();
        if own >> (self.width - 1) == 1 {
            return Value::Win(0);
        }
        let entry =
            self.entries[index(self.width, own.count_ones(), (own | enemy) as u32) as usize];
        if entry & UNRESOLVED != 0 { Value::Draw } else { Value::from_dtm_entry(entry) }
    }
}

#[inline(always)]
fn index(width: usize, own_count: u32, occupied: u32) -> u32 {
    (own_count << width) | occupied
}

/// A solution in the making.
pub struct Solver {
    pub solution: Solution,
    /// The sets of occupied squares whose positions have not yet had their moves counted.
    unopened: std::ops::Range<u32>,
    /// The positions that are `plies` from the end, and have not yet been propagated.
    frontier: Vec<u32>,
    plies: u16,
    /// The positions that have been resolved one ply further.
    next: Vec<u32>,
}

impl Solver {
    pub fn new(width: usize) -> Solver {
        Solver {
            solution: Solution { width, entries: vec![0; (width + 1) << width] },
            unopened: 0..1 << width,
            frontier: Vec::new(),
            plies: 0,
            next: Vec::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.unopened.is_empty() && self.frontier.is_empty() && self.next.is_empty()
    }

    /// Does under a millisecond's work.
    pub fn advance(&mut self) {
        for _ in 0..POSITIONS_PER_ADVANCE {
            if let Some(occupied) = self.unopened.next() {
                self.open(occupied);
            } else if let Some(settled) = self.frontier.pop() {
                self.propagate(settled);
            } else if self.next.is_empty() {
                return;
            } else {
                std::mem::swap(&mut self.frontier, &mut self.next);
                self.plies += 1;
            }
        }
    }

    /// Counts the moves of every position on these squares. Those without any are lost already.
    fn open(&mut self, occupied: u32) {
        let Solution { width, ref mut entries } = self.solution;
        let far_end = 1 << (width - 1);
        let empty = !occupied & ((1 << width) - 1);
        let mut enemy = occupied;
        for own_count in 0..=occupied.count_ones() {
            let own = occupied ^ enemy;
            let index = index(width, own_count, occupied);
            let movers = own & ((empty >> 1) | ((enemy >> 1) & (empty >> 2)));
            let moves = movers.count_ones() + (empty & 1);
            if own & far_end != 0 {
                // The game ended a ply earlier, so nothing leads here.
            } else if enemy & 1 != 0 || moves == 0 {
                entries[index as usize] = 1;
                self.frontier.push(index);
            } else {
                entries[index as usize] = UNRESOLVED | moves as u16;
            }
            enemy &= enemy.wrapping_sub(1);
        }
    }

    /// A move to a lost position wins, and a position is lost once all its moves lead to won ones.
    fn propagate(&mut self, settled: u32) {
        let is_lost = self.plies.is_multiple_of(2);
        each_predecessor(self.solution.width, settled, |earlier| {
            let entry = &mut self.solution.entries[earlier as usize];
            if *entry & UNRESOLVED != 0 {
                *entry -= 1;
                if is_lost || *entry == UNRESOLVED {
                    *entry = self.plies + 2;
                    self.next.push(earlier);
                }
            }
        });
    }
}

/// Visits the index of each position from which one move leads to `later`.
#[inline(always)]
fn each_predecessor(width: usize, later: u32, mut visit: impl FnMut(u32)) {
    let board = (1 << width) - 1;
    // The board as the side that has just moved sees it.
    let occupied = (later & board).reverse_bits() >> (32 - width);
    let own_count = occupied.count_ones() - (later >> width);
    let empty = board & !occupied;
    let mut rest = occupied;
    let mut piece = 0;
    for _ in 0..own_count {
        piece = rest & rest.wrapping_neg();
        rest ^= piece;
        if piece == 1 {
            let before_placing = occupied ^ piece;
            visit(index(width, own_count - 1, before_placing));
        } else if empty & (piece >> 1) != 0 {
            let before_stepping = occupied ^ piece ^ (piece >> 1);
            visit(index(width, own_count, before_stepping));
        }
    }
    // Only the front piece can have jumped.
    if empty & (piece >> 1) != 0 && empty & (piece >> 2) != 0 {
        let before_jumping = occupied ^ piece ^ (piece >> 1) ^ (piece >> 2);
        visit(index(width, own_count, before_jumping));
    }
}
