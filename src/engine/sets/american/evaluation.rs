//! American checkers by rules of thumb.

use crate::engine::search::Score;
use crate::engine::sets::checkers::{MoversView, advancement, count};

const MAN: Score = 100;
const KING: Score = 130;
const ALL_PIECES: Score = 24;
/// Squares 10, 11, 14, 15, 18, 19, 22 and 23.
const CENTRE: u32 = 0x0066_6600;
/// Squares 1 to 3; the man on 4 guards little.
const BACK_ROW: u32 = 0x7;

pub fn rules_of_thumb(view: MoversView) -> Score {
    let pieces = view.piece_count() as Score;
    let lead = material(view.men, view.kings) - material(view.enemy_men, view.enemy_kings);
    // A lead counts for more on an emptier board, so the leader trades.
    let trading = lead * (ALL_PIECES - pieces) / (2 * ALL_PIECES);
    lead + trading + placing(view.men, view.kings, pieces)
        - placing(view.enemy_men.reverse_bits(), view.enemy_kings.reverse_bits(), pieces)
}

fn material(men: u32, kings: u32) -> Score {
    MAN * count(men) + KING * count(kings)
}

/// For Dark's pieces, with so many `pieces` on the board in all.
fn placing(men: u32, kings: u32, pieces: Score) -> Score {
    let centre = 4 * count(men & CENTRE) + 8 * count(kings & CENTRE);
    let guarding = pieces / 2 * count(men & BACK_ROW);
    let running = if pieces <= ALL_PIECES / 2 { 2 * advancement(men) } else { 0 };
    centre + guarding + running
}
