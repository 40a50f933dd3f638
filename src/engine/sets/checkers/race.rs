//! Without kings, checkers is a race of spare moves. This counts them, and proves results by them.
//!
//! A man with no enemy in the wedge ahead of him can be neither taken nor blocked by one, so his
//! steps are certain. No side can make more moves than its men have rows to cross.

use super::bitboard::{BOARD, advancement, pack, squares_in};
use super::board::Checkers;
use crate::engine::board::{Side, Square, grid};
use crate::engine::search::Value;

const MEN_PER_ROW: u32 = grid::SQUARES_PER_ROW as u32;

fn rows_ahead(side: Side, man: Square) -> usize {
    let (row, _) = grid::coordinates(man);
    match side {
        Side::First => grid::SIZE - 1 - row,
        Side::Second => row,
    }
}

/// Those of a side's `men` that are on the far row, or walled in by others that are stuck.
pub fn stuck(side: Side, men: u64) -> Vec<Square> {
    let mut leaders_first: Vec<Square> = squares_in(men).collect();
    leaders_first.sort_by_key(|&man| rows_ahead(side, man));
    let mut stuck = Vec::new();
    for man in leaders_first {
        let (row, column) = grid::coordinates(man);
        let next_row = if side == Side::First { row + 1 } else { row.wrapping_sub(1) };
        let mut ahead = [column.wrapping_sub(1), column + 1]
            .into_iter()
            .filter_map(|column| grid::square_at(next_row, column));
        if ahead.all(|square| stuck.contains(&square)) {
            stuck.push(man);
        }
    }
    stuck
}

/// The rows ahead of all the men who are not stuck.
pub fn steps_left(side: Side, men: u64) -> usize {
    let stuck = stuck(side, men);
    squares_in(men).filter(|man| !stuck.contains(man)).map(|man| rows_ahead(side, man)).sum()
}

/// The squares that are one step on from any of `men`.
#[inline(always)]
fn ahead(side: Side, men: u64) -> u64 {
    BOARD
        & match side {
            Side::First => men << 4 | men << 5,
            Side::Second => men >> 4 | men >> 5,
        }
}

/// `men`, and every square that they could come to on an empty board.
#[inline(always)]
fn wedges(side: Side, men: u64) -> u64 {
    (1..grid::SIZE).fold(men, |reached, _| reached | ahead(side, reached))
}

/// The rows that `men` must cross to fill the far rows. Each move crosses one at least.
#[inline(always)]
fn most_moves(side: Side, men: u64) -> u32 {
    let count = men.count_ones();
    let on_last_row = count * (grid::SIZE as u32 - 1);
    let crowded_back = count.saturating_sub(MEN_PER_ROW) + count.saturating_sub(2 * MEN_PER_ROW);
    let as_dark = if side == Side::First { pack(men) } else { pack(men).reverse_bits() };
    on_last_row - crowded_back - advancement(as_dark) as u32
}

/// The steps that `runners` make if each in turn, from the front, goes as far as he can. They meet
/// nobody but each other. Another order might give more.
fn certain_steps(side: Side, runners: u64) -> u32 {
    let mut waiting = runners;
    let mut parked = 0;
    let mut steps = 0;
    while waiting != 0 {
        let front = match side {
            Side::First => waiting.ilog2(),
            Side::Second => waiting.trailing_zeros(),
        };
        let mut furthest = 1 << front;
        waiting ^= furthest;
        while let next @ 1.. = ahead(side, furthest) & !parked {
            furthest = next;
            steps += 1;
        }
        let out_of_the_way = furthest & !wedges(side, waiting);
        let choice = if out_of_the_way == 0 { furthest } else { out_of_the_way };
        parked |= 1 << choice.trailing_zeros();
    }
    steps
}

/// Whether `men` are sure of `wanted` steps, whatever `enemies` do.
#[inline(always)]
fn are_sure_of(wanted: u32, side: Side, men: u64, enemies: u64) -> bool {
    let runners = men & !wedges(!side, enemies);
    most_moves(side, runners) >= wanted && certain_steps(side, runners) >= wanted
}

/// A win or a loss, if counting settles the race. The end may come sooner than the value says.
#[inline(always)]
pub fn bound<V>(position: &Checkers<V>) -> Option<Value> {
    let Checkers { own, enemy, side, .. } = *position;
    let [own_most, enemy_most] = [most_moves(side, own), most_moves(!side, enemy)];
    if own_most > enemy_most {
        are_sure_of(enemy_most + 1, side, own, enemy)
            .then_some(Value::Win(2 * enemy_most as u16 + 1))
    } else {
        are_sure_of(own_most, !side, enemy, own).then_some(Value::Loss(2 * own_most as u16))
    }
}
