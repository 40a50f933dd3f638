//! Counts move sequences, to check and to time the move generators.

use super::rules::{MoveList, Rules};

/// The move sequences of exactly `depth` plies.
#[multiversion::multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
pub fn perft<P: Rules>(position: &P, depth: u32) -> u64 {
    match depth {
        0 => return 1,
        1 => return position.count_moves(),
        2 => return position.count_two_plies(),
        _ => {}
    }
    let (mut moves, mut count) = (MoveList::new(), 0);
    position.list_moves(&mut moves);
    for &legal in &moves {
        let next = position.after(legal);
        count += if depth == 3 { next.count_two_plies() } else { perft(&next, depth - 1) };
    }
    count
}
