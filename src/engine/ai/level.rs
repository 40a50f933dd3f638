//! The ladder of opponents.

use std::fmt;
use std::str::FromStr;

use super::value::Score;
use crate::engine::GameKind;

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
    /// How far it looks, in hundredths of a ply: 240 is three plies on 40% of its turns and two on
    /// the rest. At 0 plies it sees its own move but not the capture in reply.
    pub sight: i32,
    /// The most by which it misjudges a move.
    pub vagueness: Score,
    /// Whether it has the learned evaluation, rather than rules of thumb.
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
            Level::Casual => "Keeps its pieces safe, but misses shots.",
            Level::Club => "Sees short shots, but not deep ones.",
            Level::Expert => "Plans well, and seldom slips.",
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
            GameKind::Triangle => {
                [(0, 200, 0), (150, 60, 0), (400, 30, 0), (900, 15, 0), (1600, 5, 0)]
            }
            GameKind::Simple => [(0, 150, 0), (70, 60, 0), (200, 30, 0), (300, 20, 1), (600, 8, 1)],
            GameKind::American => {
                [(0, 120, 0), (70, 60, 0), (200, 30, 0), (300, 20, 1), (600, 8, 1)]
            }
        };
        ladder.get(self as usize).map(|&(sight, vagueness, learned)| Handicap {
            sight,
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
