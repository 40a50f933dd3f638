//! The pieces that a game's text is split into before the rules are asked, and what can be wrong in it.

use arrayvec::ArrayVec;

use super::tag::WrittenTag;
use crate::engine::board::{Move, Side};
use crate::engine::game::GameResult;
use crate::engine::notation::Refusal;
use crate::engine::sets::{GameKind, PositionError};

/// A point in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub(super) offset: usize,
    pub(super) line: usize,
    /// Whether the games just before this point each take one line.
    pub(super) is_in_list: bool,
    /// Where the position of the problem above is, in case a second solution follows.
    pub(super) problem: Option<usize>,
    /// Where the move is that was found to open the next game, and so is no remark.
    pub(super) first_move: Option<usize>,
}

impl Location {
    pub(super) const START: Location =
        Location { offset: 0, line: 1, is_in_list: false, problem: None, first_move: None };

    /// The location at a later `offset`.
    pub(super) fn advanced(self, text: &str, offset: usize) -> Location {
        let passed = &text.as_bytes()[self.offset..offset];
        let lines = passed.iter().filter(|&&byte| byte == b'\n').count();
        Location { offset, line: self.line + lines, ..self }
    }
}

/// A move as written. Its numbers count from 1, and may be off the board.
#[derive(Clone, Default)]
pub struct WrittenMove {
    pub numbers: ArrayVec<usize, { Move::MAX_SQUARES }>,
    pub is_algebraic: bool,
}

#[derive(Clone)]
pub enum Kind<'a> {
    Move(WrittenMove),
    /// A set-up, with the position's FEN.
    SetUp(&'a str),
    Glyph,
    /// A comment in braces, or parentheses that hold more than moves.
    Comment,
    /// A comment from a `%` to the end of its line.
    LineComment,
    /// The label of a note that may come below the game.
    Mark,
    /// Words that are none of the others.
    Prose,
    Variation(Vec<Item<'a>>),
    Result(GameResult),
    /// A syntax error, after which nothing in the game can be trusted.
    Fault(Cause),
}

#[derive(Clone)]
pub struct Item<'a> {
    pub kind: Kind<'a>,
    /// The item's text, without any brackets.
    pub text: &'a str,
    pub offset: usize,
}

impl Item<'_> {
    pub fn is_step(&self) -> bool {
        matches!(self.kind, Kind::Move(_) | Kind::SetUp(_))
    }

    pub fn result(&self) -> Option<GameResult> {
        if let Kind::Result(result) = self.kind { Some(result) } else { None }
    }

    pub fn is_result(&self) -> bool {
        self.result().is_some()
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.kind, Kind::Prose)
    }

    pub fn is_star_mark(&self) -> bool {
        matches!(self.kind, Kind::Glyph) && self.text == "*"
    }
}

pub struct WrittenGame<'a> {
    pub location: Location,
    pub end: Location,
    /// Each tag, with its offset.
    pub tags: Vec<(WrittenTag<'a>, usize)>,
    pub items: Vec<Item<'a>>,
    /// Where the text could also be read in another way.
    pub doubts: Vec<(usize, Cause)>,
}

impl<'a> WrittenGame<'a> {
    pub fn has_steps(&self) -> bool {
        self.items.iter().any(Item::is_step)
    }

    /// Whether there is a tag in brackets. A position on a line of its own does not count.
    pub fn has_written_tags(&self) -> bool {
        self.tags.iter().any(|(tag, _)| !tag.is_bare)
    }

    pub fn tag(&self, name: &str) -> Option<&(WrittenTag<'a>, usize)> {
        self.tags.iter().find(|(tag, _)| tag.is_named(name))
    }

    /// Whether the game has tags or moves, and not only notes.
    pub fn has_substance(&self) -> bool {
        !self.tags.is_empty() || self.has_steps()
    }
}

/// The moves in `items` up to the next set-up, each with its index.
pub fn written_moves<'a>(items: &'a [Item]) -> impl Iterator<Item = (usize, &'a WrittenMove)> {
    let until_set_up = items.iter().take_while(|item| !matches!(item.kind, Kind::SetUp(_)));
    until_set_up.enumerate().filter_map(|(index, item)| match &item.kind {
        Kind::Move(written) => Some((index, written)),
        _ => None,
    })
}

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
    AcrossOrDown,
    MovesAfterResult,
    MovesInNote,
    UnknownMove,
    /// The last position has a winner, and the result says otherwise.
    WrongResult {
        written: GameResult,
        winner: Side,
        kind: GameKind,
    },
    /// The result in the tag, and the different one after the moves.
    TwoResults([GameResult; 2]),
    Unreachable(PositionError),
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
