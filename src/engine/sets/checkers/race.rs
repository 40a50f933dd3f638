//! Without kings, checkers is a race of spare moves. This counts them, and proves results by them.
//!
//! A man with no enemy in the wedge ahead of him can be neither taken nor blocked by one, so his
//! steps are certain. No side can make more moves than its men have rows to cross.

use super::bitboard::squares_in;
use crate::engine::board::{Side, Square, grid};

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
