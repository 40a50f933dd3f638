//! Counts move sequences, to check the move generators against published figures.

use super::rules::Rules;

/// The move sequences of exactly `depth` plies.
pub fn perft<P: Rules>(position: &P, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves(),
        _ => {
            let mut count = 0;
            position.each_move(|legal| count += perft(&position.after(legal), depth - 1));
            count
        }
    }
}
