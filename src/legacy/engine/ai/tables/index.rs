//! Where each ending of up to four pieces sits in the tables.

use crate::legacy::engine::checkers::MoversView;
use crate::legacy::engine::rules::bits;

pub const MAX_PIECES: u32 = 4;

/// For each group of a `MoversView`: its first square, and how many it may stand on.
const RANGES: [(u32, usize); 4] = [(0, 28), (0, 32), (4, 28), (0, 32)];

const CHOOSE: [[usize; 4]; 33] = {
    let mut choose = [[0; 4]; 33];
    let mut n = 0;
    while n <= 32 {
        choose[n] =
            [1, n, n * n.saturating_sub(1) / 2, n * n.saturating_sub(1) * n.saturating_sub(2) / 6];
        n += 1;
    }
    choose
};

/// Where each mix of material starts, by its four counts as base-4 digits; then the total.
const STARTS: [usize; 257] = {
    let mut starts = [0; 257];
    let mut material = 0;
    while material < 256 {
        let (own, enemy) =
            ((material >> 6) + (material >> 4 & 3), (material >> 2 & 3) + (material & 3));
        let mut size = (own > 0 && enemy > 0 && own + enemy <= MAX_PIECES as usize) as usize;
        let mut group = 0;
        while group < 4 {
            size *= CHOOSE[RANGES[group].1][material >> (6 - 2 * group) & 3];
            group += 1;
        }
        starts[material + 1] = starts[material] + size;
        material += 1;
    }
    starts
};

pub const ENTRIES: usize = STARTS[256];

/// `None` with too many pieces, a side without any, or a man on his crowning row.
#[inline]
pub fn index(view: MoversView) -> Option<usize> {
    let [men, kings, enemy_men, enemy_kings] = view;
    let (own, enemy) = (men | kings, enemy_men | enemy_kings);
    if own == 0
        || enemy == 0
        || (own | enemy).count_ones() > MAX_PIECES
        || men >> 28 | enemy_men & 0xf != 0
    {
        return None;
    }
    let (mut material, mut offset) = (0, 0);
    for (group, (first, squares)) in view.into_iter().zip(RANGES) {
        let (mut count, mut rank) = (0, 0);
        for square in bits((group >> first).into()) {
            count += 1;
            rank += CHOOSE[square as usize][count];
        }
        material = material * 4 + count;
        offset = offset * CHOOSE[squares][count] + rank;
    }
    Some(STARTS[material] + offset)
}

/// Visits every position in the tables, with its index.
#[cfg(any(test, feature = "lab"))]
pub fn each_ending(mut visit: impl FnMut(MoversView, usize)) {
    fn add_pieces(
        view: MoversView,
        taken: u32,
        first_square: u32,
        visit: &mut impl FnMut(MoversView, usize),
    ) {
        if let Some(index) = index(view) {
            visit(view, index);
        }
        if taken < MAX_PIECES {
            for (square, group) in
                (first_square..32).flat_map(|square| (0..4).map(move |group| (square, group)))
            {
                let mut fuller = view;
                fuller[group] |= 1 << square;
                add_pieces(fuller, taken + 1, square + 1, visit);
            }
        }
    }
    add_pieces([0; 4], 0, 0, &mut visit);
}
