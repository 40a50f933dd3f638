//! American checkers by rules of thumb.

use crate::engine::board::bits;
use crate::engine::search::Score;
use crate::engine::sets::checkers::{MoversView, NEIGHBOURS, advancement, count};

const MAN: Score = 100;
const KING: Score = 130;
const ALL_PIECES: Score = 24;
/// Squares 10, 11, 14, 15, 18, 19, 22 and 23.
const CENTRE: u32 = 0x0066_6600;
/// Squares 1 to 3; the man on 4 guards little.
const BACK_ROW: u32 = 0x7;
/// Squares 1, 5, 28 and 32, where a king is hardest to get at.
const DOUBLE_CORNERS: u32 = 0x8800_0011;
const MAX_HUNT_PIECES: Score = 6;

pub fn handcrafted_eval(view: MoversView) -> Score {
    let pieces = view.piece_count() as Score;
    let lead = material(view.men, view.kings) - material(view.enemy_men, view.enemy_kings);
    // A lead counts for more on an emptier board, so the leader trades.
    let trading = lead * (ALL_PIECES - pieces) / (2 * ALL_PIECES);
    let hunting = match lead {
        _ if pieces > MAX_HUNT_PIECES => 0,
        1.. => hunt(view),
        0 => 0,
        _ => -hunt(view.turned()),
    };
    lead + trading + hunting + positional(view.men, view.kings, pieces)
        - positional(view.enemy_men.reverse_bits(), view.enemy_kings.reverse_bits(), pieces)
}

/// A score for how closely the mover's kings have closed in on the enemy's pieces.
fn hunt(view: MoversView) -> Score {
    const PER_STEP_AWAY: Score = 6;
    const IN_A_CORNER: Score = 12;
    let mut steps = 0;
    let mut near = view.enemy();
    while near != 0 && view.kings & !near != 0 {
        steps += count(view.kings & !near);
        near = bits(near.into()).fold(near, |wider, square| wider | NEIGHBOURS[square as usize]);
    }
    -PER_STEP_AWAY * steps - IN_A_CORNER * count(view.enemy_kings & DOUBLE_CORNERS)
}

fn material(men: u32, kings: u32) -> Score {
    MAN * count(men) + KING * count(kings)
}

/// The positional score of Dark's `men` and `kings`, with `pieces` on the board in all.
fn positional(men: u32, kings: u32, pieces: Score) -> Score {
    let centre = 4 * count(men & CENTRE) + 8 * count(kings & CENTRE);
    let guarding = pieces / 2 * count(men & BACK_ROW);
    let running = if pieces <= ALL_PIECES / 2 { 2 * advancement(men) } else { 0 };
    centre + guarding + running
}
