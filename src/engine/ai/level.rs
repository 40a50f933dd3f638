//! The ladder of opponents: twenty steps, of which six have names.

use std::fmt;
use std::str::FromStr;

use crate::engine::sets::{GameKind, HANDICAPPED_STEPS, Handicap};

/// It displays and parses as on the command line: by its name if it has one, or by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(u8);

const NAMES: [(Level, &str); 6] = [
    (Level::BEGINNER, "beginner"),
    (Level::NOVICE, "novice"),
    (Level::CASUAL, "casual"),
    (Level::CLUB, "club"),
    (Level::EXPERT, "expert"),
    (Level::MASTER, "master"),
];

impl Level {
    pub const GENTLEST: Level = Level(1);
    pub const BEGINNER: Level = Level(3);
    pub const NOVICE: Level = Level(6);
    pub const CASUAL: Level = Level(9);
    pub const CLUB: Level = Level(12);
    pub const EXPERT: Level = Level(16);
    pub const MASTER: Level = Level(HANDICAPPED_STEPS as u8 + 1);
    /// The opponent of someone who has not chosen one, and is not rated.
    pub const USUAL: Level = Level::CASUAL;

    pub fn all() -> impl DoubleEndedIterator<Item = Level> + Clone {
        (Level::GENTLEST.0..=Level::MASTER.0).map(Level)
    }

    pub fn named() -> [Level; 6] {
        NAMES.map(|(level, _)| level)
    }

    pub fn at_step(step: u8) -> Option<Level> {
        Level::all().find(|level| level.0 == step)
    }

    /// From 1.
    pub fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> Option<&'static str> {
        NAMES.iter().find(|&&(level, _)| level == self).map(|&(_, name)| name)
    }

    pub fn stronger(self) -> Option<Level> {
        Level::at_step(self.0 + 1)
    }

    pub fn gentler(self) -> Option<Level> {
        Level::at_step(self.0 - 1)
    }

    /// `None` for `master`.
    pub fn handicap(self, kind: GameKind) -> Option<Handicap> {
        kind.profile().ladder.get(usize::from(self.0 - 1)).copied()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct UnknownLevel;

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let named =
            NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|&(level, _)| level);
        named.or_else(|| Level::at_step(text.parse().ok()?)).ok_or(UnknownLevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}
