//! Checkers by rules of thumb. The gentler levels use it, and training starts from it.

use super::Evaluate;
use crate::legacy::engine::ai::value::Score;
use crate::legacy::engine::checkers::{Checkers, MoversView};

/// Squares 10, 11, 14, 15, 18, 19, 22 and 23.
const CENTRE: u32 = 0x0066_6600;
/// Squares 1 to 3; the man on 4 guards little.
const BACK_ROW: u32 = 0x7;

#[derive(Clone, Copy)]
pub struct Classic;

fn count(mask: u32) -> Score {
    mask.count_ones() as Score
}

/// The rows that `men` have covered, in all.
fn advancement(men: u32) -> Score {
    count(men & 0xf0f0_f0f0) + 2 * count(men & 0xff00_ff00) + 4 * count(men & 0xffff_0000)
}

impl<const AMERICAN: bool> Evaluate<Checkers<AMERICAN>> for Classic {
    fn evaluate(&mut self, position: &Checkers<AMERICAN>) -> Score {
        if AMERICAN { american(position.movers_view()) } else { simple(position.movers_view()) }
    }
}

fn american([men, kings, enemy_men, enemy_kings]: MoversView) -> Score {
    let pieces = count(men | kings | enemy_men | enemy_kings);
    let material = |men, kings| 100 * count(men) + 130 * count(kings);
    let placing = |men: u32, kings: u32| {
        let running = if pieces <= 12 { 2 * advancement(men) } else { 0 };
        4 * count(men & CENTRE)
            + 8 * count(kings & CENTRE)
            + pieces / 2 * count(men & BACK_ROW)
            + running
    };
    let lead = material(men, kings) - material(enemy_men, enemy_kings);
    // A lead counts for more on an emptier board, so the leader trades.
    lead + lead * (24 - pieces) / 48 + placing(men, kings)
        - placing(enemy_men.reverse_bits(), enemy_kings.reverse_bits())
}

/// The game is a race of spare moves: a man is worth the steps that he has left, and a little more
/// for those that he can take from the enemy.
fn simple([men, _, enemy_men, _]: MoversView) -> Score {
    let worth = |men: u32| 14 * (7 * count(men) - advancement(men)) + 25 * count(men & 0x0fff_ffff);
    worth(men) - worth(enemy_men.reverse_bits()) - 7
}
