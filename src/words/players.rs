//! Players, levels and clocks.

use std::time::Duration;

use super::games;
use super::grammar::{alternatives, capitalised, listed};
use crate::engine::ai::Level;
use crate::engine::seat::BadSeat;
use crate::engine::{GameKind, Side, Who};

pub const BAD_CLOCK: &str =
    "a clock is minutes for the game, a plus, and seconds added for each move, as in 5+3";
pub const ABOUT_FIRST: &str =
    "Who moves first. Two humans share the keys; two computers play for you to watch.";
pub const ABOUT_SECOND: &str =
    "Who moves second. Two humans share the keys; two computers play for you to watch.";
pub const ABOUT_WIDTH: &str = "The number of squares. Master is perfect up to 20.";
pub const ABOUT_CLOCK: &str = "Minutes each, plus seconds for every move.";
pub const ABOUT_RANDOM_OPENING: &str = "Start American checkers three plies in.";
pub const YOU: &str = "You";

pub fn level(level: Level) -> String {
    capitalised(&level.to_string())
}

pub fn level_description(level: Level) -> &'static str {
    match level {
        Level::Beginner => "Knows the rules, and little else.",
        Level::Novice => "Often overlooks a capture.",
        Level::Casual => "Plays sensibly, with a slip or two a game.",
        Level::Club => "Sees most shots, and seldom slips.",
        Level::Expert => "Misses only what is deep.",
        Level::Master => "Holds nothing back.",
    }
}

/// "Human", "Computer (Club)".
pub fn title(who: Who) -> String {
    match who {
        Who::Computer(computer) => format!("Computer ({})", level(computer)),
        other => short_title(other),
    }
}

/// "Human", "Club".
pub fn short_title(who: Who) -> String {
    capitalised(&who.to_string())
}

/// "Player 1".
pub fn numbered(number: usize) -> String {
    format!("Player {number}")
}

/// "▲ or Dark": what a side is called in any game.
pub fn side_in_any_game(side: Side) -> String {
    let mut names: Vec<&str> = GameKind::ALL.iter().map(|&kind| games::side(kind, side)).collect();
    names.dedup();
    alternatives(&names)
}

pub fn unknown_level() -> String {
    format!("the levels are {}", listed(Level::ALL))
}

pub fn unknown_player() -> String {
    format!("a player is human, or one of the levels: {}", listed(Level::ALL))
}

pub fn bad_seat(fault: BadSeat) -> String {
    match fault {
        BadSeat::Unknown => {
            format!("a player is human, human:NAME, or one of the levels: {}", listed(Level::ALL))
        }
        BadSeat::BlankName => "put a name after the colon, or leave the colon out".to_owned(),
    }
}

/// "4:05", rounded up so that 0:00 means the flag has fallen.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
