//! Triangle's profile: its widths, draws and handicaps.

use crate::engine::board::{DrawRules, Side};
use crate::engine::sets::profile::Manner::Plain;
use crate::engine::sets::profile::{
    BestPlay, Handicap, IdeaFamily, Ladder, Profile, ProgrammingExercise, Tokens, Widths,
};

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
    varies_match_openings: false,
    jumps_are_compulsory: false,
    draws: DrawRules { occurrences: Some(3), quiet_plies: None, by_agreement: false },
    openings: None,
    ladder: LADDER,
    chances_spread: 620.0,
    estimates_can_judge: false,
    ideas: IdeaFamily::Row,
    programming_exercise: Some(ProgrammingExercise::Triangle),
};

/// The arguments are the manner, the nodes, the evaluation noise, the oversight and the care.
const LADDER: Ladder = [
    Handicap::new(Plain, 3, 60, 100, 0).lenient(100),
    Handicap::new(Plain, 2, 3000, 100, 0).lenient(80),
    Handicap::new(Plain, 2, 580, 96, 4).lenient(66), // beginner
    Handicap::new(Plain, 3, 380, 88, 12).lenient(54),
    Handicap::new(Plain, 4, 240, 79, 21).lenient(43),
    Handicap::new(Plain, 5, 150, 69, 31).lenient(32), // novice
    Handicap::new(Plain, 5, 100, 57, 58).lenient(16),
    // With 9 to 35 nodes, a level would be walled in more often than those below it.
    Handicap::new(Plain, 45, 110, 46, 84).lenient(10),
    Handicap::new(Plain, 45, 70, 38, 100), // casual
    Handicap::new(Plain, 55, 46, 32, 100),
    Handicap::new(Plain, 75, 32, 28, 100),
    Handicap::new(Plain, 110, 24, 22, 100), // club
    Handicap::new(Plain, 180, 18, 17, 100),
    Handicap::new(Plain, 290, 14, 14, 100),
    Handicap::new(Plain, 450, 11, 11, 100),
    Handicap::new(Plain, 680, 9, 9, 100), // expert
    Handicap::new(Plain, 1_000, 7, 6, 100),
    Handicap::new(Plain, 1_400, 6, 4, 100),
    Handicap::new(Plain, 2_200, 4, 2, 100),
];
