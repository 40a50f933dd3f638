//! Triangle's profile: its widths, draws and handicaps.

use super::ladder;
use crate::engine::board::{DrawRules, Side};
use crate::engine::sets::curve::WinCurve;
use crate::engine::sets::profile::{BestPlay, Profile, Tokens, Widths};

pub const WIDTHS: Widths = Widths { usual: 9, most: 64, best_play };
/// The widest row whose result is known.
const WIDEST_KNOWN: usize = 22;

fn best_play(width: usize) -> BestPlay {
    match width {
        2 | 3 => BestPlay::Wins(Side::Second),
        4 => BestPlay::Wins(Side::First),
        _ if width > WIDEST_KNOWN => BestPlay::Unknown,
        _ if width.is_multiple_of(2) => BestPlay::Draws,
        _ => BestPlay::Wins(Side::First),
    }
}

pub const PROFILE: Profile = Profile {
    name: "triangle",
    short_name: "triangle",
    family_names: &[],
    game_type: None,
    widths: Some(WIDTHS),
    tokens: Tokens::Shapes,
    has_kings: false,
    jumps_are_compulsory: false,
    draws: DrawRules { occurrences: Some(3), quiet_plies: None, by_agreement: false },
    openings: None,
    ladder: ladder::LADDER,
    curve: WinCurve { margin: 0.0, spread: 45.0 },
    estimates_can_judge: false,
};
