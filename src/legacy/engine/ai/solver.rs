//! Solves Triangle exactly, by retrograde analysis.
//!
//! A position is seen by its mover, who heads for the high bits. His pieces are all below the
//! enemy's, so the occupied squares and the number that are his say everything. Predecessors are
//! generated, not stored, which keeps the whole solution at two bytes a position.

use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

use super::value::Value;
use crate::legacy::engine::Position;
use crate::legacy::engine::triangle::Triangle;

pub const MAX_SOLVED_WIDTH: u8 = 20;

pub fn is_solvable(position: &Position) -> bool {
    matches!(position, Position::Triangle(row) if row.width() <= MAX_SOLVED_WIDTH)
}

/// Marks an entry that is still open; its low bits count the moves not yet known to lose.
const OPEN: u16 = 0x8000;

pub struct Solution {
    width: u32,
    entries: Vec<u16>,
}

impl Solution {
    /// The shared solution for `width`, solving it in the background if need be. `None` if the
    /// board is too wide or `give_up` says so first; the work goes on for the next caller.
    pub fn shared(width: u8, give_up: impl Fn() -> bool) -> Option<&'static Solution> {
        const WIDTHS: usize = MAX_SOLVED_WIDTH as usize + 1;
        static SOLUTIONS: [(Once, OnceLock<Solution>); WIDTHS] =
            [const { (Once::new(), OnceLock::new()) }; WIDTHS];
        /// Up to here, solving takes less time than waiting for a thread.
        const INSTANT_WIDTH: u8 = 11;

        let (started, solution) = SOLUTIONS.get(usize::from(width))?;
        if width <= INSTANT_WIDTH {
            return Some(solution.get_or_init(|| Solution::solve(width)));
        }
        started.call_once(|| {
            drop(thread::spawn(move || solution.get_or_init(|| Solution::solve(width))))
        });
        while solution.get().is_none() && !give_up() {
            thread::sleep(Duration::from_millis(1));
        }
        solution.get()
    }

    pub fn solve(width: u8) -> Solution {
        let width = u32::from(width);
        let mut solution = Solution { width, entries: vec![0; (width as usize + 1) << width] };
        let mut frontier = solution.count_moves();
        for plies in 1.. {
            if frontier.is_empty() {
                break;
            }
            let mut next = Vec::new();
            let mover_wins = plies % 2 == 1;
            for &index in &frontier {
                each_predecessor(width, index, |earlier| {
                    let entry = &mut solution.entries[earlier as usize];
                    if *entry & OPEN != 0 {
                        *entry -= 1;
                        if mover_wins || *entry == OPEN {
                            *entry = plies + 1;
                            next.push(earlier);
                        }
                    }
                });
            }
            frontier = next;
        }
        solution
    }

    /// Opens every position that has moves, and returns those that are lost already.
    fn count_moves(&mut self) -> Vec<u32> {
        let (board, far_end) = ((1u32 << self.width) - 1, 1u32 << (self.width - 1));
        let mut lost = Vec::new();
        for occupied in 0..=board {
            let empty = board & !occupied;
            let mut enemy = occupied;
            for count in 0..=occupied.count_ones() {
                let own = occupied ^ enemy;
                let index = count << self.width | occupied;
                let moves =
                    (own & (empty >> 1 | enemy >> 1 & empty >> 2)).count_ones() + (empty & 1);
                if own & far_end != 0 {
                    // The game ended a ply earlier, so nothing leads here.
                } else if enemy & 1 != 0 || moves == 0 {
                    self.entries[index as usize] = 1;
                    lost.push(index);
                } else {
                    self.entries[index as usize] = OPEN | moves as u16;
                }
                enemy &= enemy.wrapping_sub(1);
            }
        }
        lost
    }

    /// `position` must have this solution's width.
    pub fn value(&self, position: &Triangle) -> Value {
        let (own, enemy) = position.movers_view();
        if own >> (self.width - 1) == 1 {
            return Value::Win(0);
        }
        let entry =
            self.entries[(u64::from(own.count_ones()) << self.width | own | enemy) as usize];
        if entry & OPEN != 0 { Value::Draw } else { Value::from_table(entry) }
    }
}

/// Visits the index of each position from which one move leads to `index`.
#[inline(always)]
fn each_predecessor(width: u32, index: u32, mut visit: impl FnMut(u32)) {
    let board = (1 << width) - 1;
    let occupied = (index & board).reverse_bits() >> (32 - width);
    let count = occupied.count_ones() - (index >> width);
    let empty = board & !occupied;
    let (mut rest, mut front) = (occupied, 0);
    for _ in 0..count {
        front = rest & rest.wrapping_neg();
        rest ^= front;
        if front == 1 {
            visit((count - 1) << width | occupied ^ 1);
        } else if empty & front >> 1 != 0 {
            visit(count << width | occupied ^ front ^ front >> 1);
        }
    }
    if empty & front >> 1 != 0 && empty & front >> 2 != 0 {
        visit(count << width | occupied ^ front ^ front >> 1 ^ front >> 2);
    }
}
