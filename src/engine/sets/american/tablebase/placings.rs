//! The ways to place a few like pieces, numbered in the order of their bit masks.

use crate::engine::board::bits;

/// No table has more pieces than this on one side.
pub const MAX_PER_SIDE: usize = 4;

/// `CHOOSE[n][k]` is the number of ways to choose `k` squares from `n`.
const CHOOSE: [[usize; MAX_PER_SIDE + 1]; 33] = {
    let mut choose = [[1, 0, 0, 0, 0]; 33];
    let mut n = 1;
    while n <= 32 {
        let [_, one, two, three, four] = choose[n - 1];
        choose[n] = [1, one + 1, two + one, three + two, four + three];
        n += 1;
    }
    choose
};

#[inline(always)]
pub fn placings_count(squares: usize, pieces: u8) -> usize {
    CHOOSE[squares][usize::from(pieces)]
}

/// The combinatorial number system: the index of `mask` in `all_placings`.
#[inline(always)]
pub fn rank(mask: u32) -> usize {
    bits(mask.into()).zip(1..).map(|(square, nth)| CHOOSE[square as usize][nth]).sum()
}

/// Every placing of like `pieces` on the first `squares`, in the order of their masks.
pub fn all_placings(squares: usize, pieces: u8) -> Vec<u32> {
    let mut masks = Vec::with_capacity(placings_count(squares, pieces));
    add_placings(squares, pieces, 0, &mut masks);
    masks
}

fn add_placings(squares: usize, pieces: u8, placed: u32, masks: &mut Vec<u32>) {
    if pieces == 0 {
        return masks.push(placed);
    }
    for last in 0..squares {
        add_placings(last, pieces - 1, placed | 1 << last, masks);
    }
}
