//! Without kings, a race of spare moves is often settled long before its end.
//!
//! A man with no enemy in the wedge ahead of him can be neither taken nor blocked by one, so his
//! steps are certain. No side can make more moves than its men have rows to cross.

use super::bitboard::{BOARD, pack};
use super::board::Checkers;
use super::variant::Variant;
use super::view::advancement;
use crate::engine::board::{Side, grid};
use crate::engine::search::Value;

const MEN_PER_ROW: u32 = 4;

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

impl<V: Variant> Checkers<V> {
    /// A win or a loss, if counting settles the race. The end may come sooner than the value says.
    #[inline(always)]
    pub(super) fn bound(&self) -> Option<Value> {
        let Checkers { own, enemy, side, .. } = *self;
        let [own_most, enemy_most] = [most_moves(side, own), most_moves(!side, enemy)];
        if own_most > enemy_most {
            are_sure_of(enemy_most + 1, side, own, enemy)
                .then_some(Value::Win(2 * enemy_most as u16 + 1))
        } else {
            are_sure_of(own_most, !side, enemy, own).then_some(Value::Loss(2 * own_most as u16))
        }
    }
}
