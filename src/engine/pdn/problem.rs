//! What can be wrong in a file. Any text in these types is short, and safe to show.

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
    /// Holds the tag's name.
    BrokenTag(String),
    OtherGameType {
        value: String,
        number: Option<u32>,
    },
    /// Holds the `GameType` value that gives the board's size.
    OtherBoard(String),
    /// Holds the `GameType` value whose attributes are ignored.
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
    /// The result in the tag, and the different one after the moves.
    TwoResults([GameResult; 2]),
    Oddity(PositionError),
    IllegalMove {
        ply: usize,
        text: String,
        refusal: Refusal,
    },
    /// Holds the first word of the prose.
    Prose(String),
    BadVariation(Box<Cause>),
    TwoRoutes {
        text: String,
        taken: Move,
        other: Move,
    },
    UnclosedComment,
    UnclosedVariation,
    /// Holds the limit on nesting.
    TooDeep(usize),
    /// Holds the limit on items in a game.
    TooManyItems(usize),
    /// There are more warnings, which are left out.
    TooManyWarnings,
}
