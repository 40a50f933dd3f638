//! The small types that a [`Game`](crate::Game) speaks in.

use std::fmt;
use std::str::FromStr;

use crate::engine::{self, GameKind, ai};
use crate::words;

/// Why something could not be done. It displays the cause, in English.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

/// One of the games. It parses and displays as on the command line.
///
/// ```
/// assert_eq!("simple-checkers".parse(), Ok(overleap::Rules::SimpleCheckers));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// A one-row race of ▲ against ■.
    Triangle,
    /// No kings, and no forced jumps.
    SimpleCheckers,
    /// Kings, and forced jumps.
    AmericanCheckers,
}

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// ▲ or Dark.
    First,
    /// ■ or Light.
    Second,
}

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Only American checkers has kings.
    pub is_king: bool,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// With the winner.
    Win(Side),
    /// By repetition, for lack of progress, or by agreement.
    Draw,
}

/// A move. It displays in the usual notation: `@1`, `11-15`, `9x18x27`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(super) engine::Move);

/// How well the computer plays: one of twenty steps, of which six have names. It parses and displays
/// as on the command line.
///
/// ```
/// use overleap::Level;
///
/// assert!("13".parse::<Level>()? > Level::CLUB);
/// # Ok::<(), overleap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Level(pub(super) ai::Level);

impl Rules {
    pub(super) fn of(kind: GameKind) -> Rules {
        match kind {
            GameKind::Triangle => Rules::Triangle,
            GameKind::Simple => Rules::SimpleCheckers,
            GameKind::American => Rules::AmericanCheckers,
        }
    }

    pub(super) fn kind(self) -> GameKind {
        match self {
            Rules::Triangle => GameKind::Triangle,
            Rules::SimpleCheckers => GameKind::Simple,
            Rules::AmericanCheckers => GameKind::American,
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        text.parse().map(Rules::of).map_err(|error| Error(words::unknown_game(&error)))
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

impl Side {
    pub(super) fn of(side: engine::Side) -> Side {
        match side {
            engine::Side::First => Side::First,
            engine::Side::Second => Side::Second,
        }
    }
}

impl std::ops::Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

impl Move {
    /// The numbers of its origin and of each landing square. A placement has only one.
    #[must_use]
    pub fn squares(&self) -> Vec<usize> {
        self.0.squares().iter().map(|square| square.index() + 1).collect()
    }

    /// How many pieces it takes.
    #[must_use]
    pub fn captures(&self) -> usize {
        self.0.captures()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Level {
    /// Step 3.
    pub const BEGINNER: Level = Level(ai::Level::BEGINNER);
    /// Step 6.
    pub const NOVICE: Level = Level(ai::Level::NOVICE);
    /// Step 9.
    pub const CASUAL: Level = Level(ai::Level::CASUAL);
    /// Step 12.
    pub const CLUB: Level = Level(ai::Level::CLUB);
    /// Step 16.
    pub const EXPERT: Level = Level(ai::Level::EXPERT);
    /// Step 20, the strongest.
    pub const MASTER: Level = Level(ai::Level::MASTER);
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Level, Error> {
        text.trim().parse().map(Level).map_err(|_| Error(words::players::unknown_level()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
