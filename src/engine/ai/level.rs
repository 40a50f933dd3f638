//! The ladder of opponents.

use strum::{Display, EnumString, VariantArray};

use crate::engine::sets::{GameKind, Handicap};

/// It displays and parses as on the command line.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Beginner,
    Novice,
    Casual,
    Club,
    Expert,
    Master,
}

impl Level {
    pub const ALL: &[Level] = Level::VARIANTS;
    /// The opponent of someone who has not chosen one.
    pub const USUAL: Level = Level::Casual;

    pub fn stronger(self) -> Option<Level> {
        Level::ALL.iter().copied().find(|&other| other > self)
    }

    pub fn gentler(self) -> Option<Level> {
        Level::ALL.iter().copied().rfind(|&other| other < self)
    }

    /// `None` for `master`.
    pub fn handicap(self, kind: GameKind) -> Option<Handicap> {
        kind.profile().ladder.get(self as usize).copied()
    }
}
