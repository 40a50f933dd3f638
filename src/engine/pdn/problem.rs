//! What can be wrong in a file. Any text in here is short, and safe to show.

use crate::engine::board::{Move, Side};
use crate::engine::game::GameResult;
use crate::engine::notation::Refusal;
use crate::engine::sets::{GameKind, PositionError};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub line: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// With its name.
    BrokenTag(String),
    OtherGameType {
        value: String,
        number: Option<u32>,
    },
    /// With the `GameType` that gives its size.
    OtherBoard(String),
    /// With the `GameType` whose attributes are passed over.
    UnfitAttributes(String),
    OtherVariant(String),
    BadFen {
        fen: String,
        error: PositionError,
    },
    UnknownTurn,
    DoubledTurn,
    LinesAsGames,
    /// The last position has a winner, and the result says otherwise.
    WrongResult {
        written: GameResult,
        winner: Side,
        kind: GameKind,
    },
    /// In the tag, and after the moves.
    TwoResults([GameResult; 2]),
    Oddity(PositionError),
    IllegalMove {
        ply: usize,
        text: String,
        refusal: Refusal,
    },
    /// With its first word.
    Prose(String),
    BadVariation(Box<Cause>),
    TwoRoutes {
        text: String,
        taken: Move,
        other: Move,
    },
    UnclosedComment,
    UnclosedVariation,
    /// With the limit.
    TooDeep(usize),
    /// With the limit.
    TooManyItems(usize),
    /// There are more warnings, which are left out.
    TooManyWarnings,
}
