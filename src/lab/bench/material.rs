//! A search that only counts pieces, to check the coach by. It shares nothing with the coach or
//! the engine but the rules.

use std::collections::HashMap;

use crate::engine::sets::RuleSet;
use crate::engine::{Move, Position};

const MOST: i32 = 12;

/// Alpha-beta on the lead in pieces. The table holds the bounds found for a position and depth.
#[derive(Default)]
struct Counter(HashMap<(u64, u8), (i32, i32)>);

fn lead<P: RuleSet>(board: &P) -> i32 {
    board.count(board.side()) as i32 - board.count(!board.side()) as i32
}

impl Counter {
    /// At depth 0 only captures are tried.
    fn search<P: RuleSet>(&mut self, board: &P, depth: u8, mut alpha: i32, beta: i32) -> i32 {
        let now = lead(board);
        if depth == 0 && !board.can_capture() {
            return now;
        }
        let (low, high) = (depth > 1)
            .then(|| self.0.get(&(board.key(), depth)).copied())
            .flatten()
            .unwrap_or((-MOST, MOST));
        if low >= beta || high <= alpha {
            return if low >= beta { low } else { high };
        }
        let mut next = Vec::with_capacity(16);
        board.each_move(|legal| {
            if depth > 0 || P::captures(legal) > 0 {
                next.push(board.after(legal));
            }
        });
        let may_stand = next.is_empty() || (depth == 0 && !P::PROFILE.jumps_are_compulsory);
        if depth > 2 {
            next.sort_by_cached_key(|later| self.search(later, 0, -MOST, MOST));
        }
        let (floor, mut best) = (alpha, if may_stand { now } else { -MOST });
        for later in &next {
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            best = best.max(-self.search(later, depth.saturating_sub(1), -beta, -alpha));
        }
        if depth > 1 {
            let bounds =
                (if best > floor { best } else { low }, if best < beta { best } else { high });
            self.0.insert((board.key(), depth), bounds);
        }
        best
    }

    /// What `first` adds to its mover's lead, looking `depth` plies beyond it. The result is exact
    /// only between `least` and `most`.
    fn gain<P: RuleSet>(
        &mut self,
        board: &P,
        first: Move,
        depth: u8,
        [least, most]: [i32; 2],
    ) -> i32 {
        let (now, next) = (lead(board), board.after(board.find(first).expect("the move is legal")));
        -self.search(&next, depth, -(now + most), -(now + least)) - now
    }
}

fn gain_within(position: &Position, first: Move, depth: u8, window: [i32; 2]) -> i32 {
    let mut counter = Counter::default();
    match position {
        Position::Triangle(board) => counter.gain(board, first, depth, window),
        Position::Simple(board) => counter.gain(board, first, depth, window),
        Position::American(board) => counter.gain(board, first, depth, window),
    }
}

/// The pieces that `first` wins, less those that it loses, with best play for `depth` plies more.
pub fn gain(position: &Position, first: Move, depth: u8) -> i32 {
    gain_within(position, first, depth, [-MOST, MOST])
}

/// Whether `gain` is at least `pieces`. This is much quicker to find than how much it is.
pub fn gains_at_least(position: &Position, first: Move, depth: u8, pieces: i32) -> bool {
    gain_within(position, first, depth, [pieces - 1, pieces]) >= pieces
}
