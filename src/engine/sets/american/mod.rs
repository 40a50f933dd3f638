//! American checkers: kings, forced jumps, and draws.

pub mod tablebase;

use std::sync::OnceLock;

use super::checkers::nnue::Nnue;
use super::checkers::{Checkers, MoversView, NEIGHBOURS, Variant, advancement, count};
use super::profile::Manner::{KnowsKingEndings, Plain};
use super::profile::{Handicap, IdeaFamily, Ladder, Profile, Tokens};
use crate::engine::board::{DrawRules, bits};
use crate::engine::search::{Score, Value, Wdl};
use tablebase::{SliceCache, Tablebase};

const WEIGHTS: &[u8] = include_bytes!("../../../../assets/american.net");

pub type American = Checkers<AmericanRules>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AmericanRules;

#[derive(Default)]
pub struct EvalData {
    /// Filled with the embedded weights on first use, unless others have been set.
    pub net: OnceLock<Box<Nnue>>,
    pub tablebase: Tablebase,
    slices: SliceCache,
}

impl Variant for AmericanRules {
    type EvalData = EvalData;

    const PROFILE: Profile = Profile {
        name: "american-checkers",
        short_name: "american",
        family_names: &["checkers", "draughts"],
        game_type: Some(21),
        widths: None,
        tokens: Tokens::Discs,
        has_kings: true,
        varies_match_openings: true,
        jumps_are_compulsory: true,
        draws: DrawRules { occurrences: Some(3), quiet_plies: Some(80), by_agreement: true },
        openings: Some(include_str!("../../../../assets/openings.tsv")),
        ladder: LADDER,
        chances_spread: 240.0,
        estimates_can_judge: true,
        ideas: IdeaFamily::Kings,
        programming_exercise: None,
    };
    const MAX_DTM_PIECES: u32 = tablebase::dtm::MOST_PIECES;
    const MAX_WDL_PIECES: u32 = tablebase::MOST_PIECES;

    fn exact_value(view: MoversView, eval_data: &EvalData) -> Option<Value> {
        eval_data.tablebase.dtm.value(&American::from_view(view))
    }

    fn wdl(view: MoversView, eval_data: &EvalData) -> Option<Wdl> {
        eval_data.tablebase.probe(&American::from_view(view))
    }

    fn dtc(view: MoversView, eval_data: &EvalData, give_up: &dyn Fn() -> bool) -> Option<u32> {
        eval_data
            .slices
            .dtc(&American::from_view(view), &eval_data.tablebase, give_up)
            .map(u32::from)
    }

    fn handcrafted_eval(view: MoversView) -> Score {
        handcrafted_eval(view)
    }

    fn net(eval_data: &EvalData) -> &Nnue {
        eval_data
            .net
            .get_or_init(|| Nnue::from_bytes(WEIGHTS).expect("the weights fit the network"))
    }
}

/// The arguments are the manner, the nodes, the evaluation noise, the oversight and the care.
const LADDER: Ladder = [
    Handicap::new(Plain, 4, 2500, 100, 0).lenient(100),
    Handicap::new(Plain, 5, 700, 95, 0).lenient(20),
    Handicap::new(Plain, 8, 200, 85, 0), // beginner
    Handicap::new(Plain, 10, 140, 77, 12),
    Handicap::new(Plain, 12, 98, 69, 23),
    Handicap::new(Plain, 14, 67, 60, 35), // novice
    Handicap::new(Plain, 21, 45, 52, 58),
    Handicap::new(Plain, 31, 33, 46, 80),
    Handicap::new(Plain, 54, 23, 40, 100), // casual
    Handicap::new(Plain, 190, 15, 24, 100),
    Handicap::new(Plain, 620, 10, 12, 100),
    Handicap::new(KnowsKingEndings, 1_500, 7, 6, 100), // club
    Handicap::new(KnowsKingEndings, 2_600, 6, 4, 100),
    Handicap::new(KnowsKingEndings, 4_200, 5, 2, 100),
    Handicap::new(KnowsKingEndings, 7_000, 4, 1, 100),
    Handicap::new(KnowsKingEndings, 12_000, 3, 0, 100), // expert
    Handicap::new(KnowsKingEndings, 22_000, 2, 0, 100),
    Handicap::new(KnowsKingEndings, 40_000, 1, 0, 100),
    Handicap::new(KnowsKingEndings, 75_000, 0, 0, 100),
];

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

fn handcrafted_eval(view: MoversView) -> Score {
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
