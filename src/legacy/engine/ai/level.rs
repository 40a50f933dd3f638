//! The ladder of opponents.

use std::fmt;
use std::str::FromStr;

use super::value::Score;
use crate::legacy::engine::GameKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Beginner,
    Novice,
    Casual,
    Club,
    Expert,
    Master,
}

/// How a level below `master` falls short, in the ways that people do.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    /// How many plies it looks ahead when it takes care.
    pub sight: i32,
    /// On this share of its turns, in hundredths, it only glances, and judges by rules of thumb.
    pub haste: i32,
    /// How many plies a glance covers. At 0 it sees its own move, but not the capture in reply.
    pub glance: i32,
    /// The most by which it misjudges a move.
    pub vagueness: Score,
    /// Whether, taking care, it has the learned evaluation, rather than rules of thumb.
    pub learned: i32,
}

impl Level {
    pub const ALL: [Level; 6] =
        [Level::Beginner, Level::Novice, Level::Casual, Level::Club, Level::Expert, Level::Master];

    pub fn name(self) -> &'static str {
        ["beginner", "novice", "casual", "club", "expert", "master"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Beginner", "Novice", "Casual", "Club", "Expert", "Master"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Level::Beginner => "Knows the rules, and little else.",
            Level::Novice => "Often overlooks a capture.",
            Level::Casual => "Plays sensibly, with a slip or two a game.",
            Level::Club => "Sees most shots, and seldom slips.",
            Level::Expert => "Misses only what is deep.",
            Level::Master => "Holds nothing back.",
        }
    }

    pub fn stronger(self) -> Option<Level> {
        Level::ALL.get(self as usize + 1).copied()
    }

    pub fn gentler(self) -> Option<Level> {
        Some(Level::ALL[(self as usize).checked_sub(1)?])
    }

    /// `None` for `master`. The figures are set by matches between neighbours.
    pub fn handicap(self, kind: GameKind) -> Option<Handicap> {
        let ladder = match kind {
            GameKind::Triangle => [
                (1, 100, 0, 200, 0),
                (2, 55, 0, 100, 0),
                (3, 28, 0, 40, 0),
                (12, 28, 3, 8, 0),
                (18, 9, 6, 4, 0),
            ],
            GameKind::Simple => [
                (1, 100, 0, 400, 0),
                (1, 85, 0, 130, 0),
                (2, 28, 0, 50, 0),
                (3, 8, 0, 20, 0),
                (6, 8, 2, 6, 1),
            ],
            GameKind::American => [
                (2, 73, 0, 30, 0),
                (3, 44, 0, 10, 1),
                (5, 18, 0, 6, 1),
                (7, 5, 0, 4, 1),
                (9, 0, 0, 3, 1),
            ],
        };
        ladder.get(self as usize).map(|&(sight, haste, glance, vagueness, learned)| Handicap {
            sight,
            haste,
            glance,
            vagueness,
            learned,
        })
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("the levels are beginner, novice, casual, club, expert and master")]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        Level::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text.trim()))
            .ok_or(UnknownLevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
