//! Where each ending of up to four pieces sits in the tables.

use crate::engine::board::bits;
use crate::engine::sets::checkers::MoversView;

pub const MAX_PIECES: u32 = 4;

/// The squares that one group of pieces may stand on.
#[derive(Clone, Copy)]
struct Range {
    first: u32,
    squares: usize,
}

/// For each of `MoversView::groups`. No man stands on his crowning row.
const RANGES: [Range; 4] = [
    Range { first: 0, squares: 28 },
    Range { first: 0, squares: 32 },
    Range { first: 4, squares: 28 },
    Range { first: 0, squares: 32 },
];

/// `CHOOSE[n][k]` is the number of ways to choose `k` squares from `n`.
const CHOOSE: [[usize; 4]; 33] = {
    let mut choose = [[1, 0, 0, 0]; 33];
    let mut n = 1;
    while n <= 32 {
        let [_, one, two, three] = choose[n - 1];
        choose[n] = [1, one + 1, two + one, three + two];
        n += 1;
    }
    choose
};

/// A mix of material is the four groups' counts, as base-4 digits.
const MIXES: usize = 256;

const fn positions_of(mix: usize) -> usize {
    let counts = [mix / 64, mix / 16 % 4, mix / 4 % 4, mix % 4];
    let own = counts[0] + counts[1];
    let enemy = counts[2] + counts[3];
    if own == 0 || enemy == 0 || own + enemy > MAX_PIECES as usize {
        return 0;
    }
    let mut positions = 1;
    let mut group = 0;
    while group < counts.len() {
        positions *= CHOOSE[RANGES[group].squares][counts[group]];
        group += 1;
    }
    positions
}

/// Where each mix of material starts; then the total.
const STARTS: [usize; MIXES + 1] = {
    let mut starts = [0; MIXES + 1];
    let mut mix = 0;
    while mix < MIXES {
        starts[mix + 1] = starts[mix] + positions_of(mix);
        mix += 1;
    }
    starts
};

pub const ENTRIES: usize = STARTS[MIXES];

/// `None` with too many pieces, a side without any, or a man on his crowning row.
#[inline]
pub fn index(view: MoversView) -> Option<usize> {
    let has_uncrowned_man = view.men >> 28 != 0 || view.enemy_men & 0xf != 0;
    if view.own() == 0 || view.enemy() == 0 || view.piece_count() > MAX_PIECES || has_uncrowned_man
    {
        return None;
    }
    let mut mix = 0;
    let mut offset = 0;
    for (group, range) in view.groups().into_iter().zip(RANGES) {
        let mut count = 0;
        let mut rank = 0;
        for square in bits((group >> range.first).into()) {
            count += 1;
            rank += CHOOSE[square as usize][count];
        }
        mix = mix * 4 + count;
        offset = offset * CHOOSE[range.squares][count] + rank;
    }
    Some(STARTS[mix] + offset)
}
