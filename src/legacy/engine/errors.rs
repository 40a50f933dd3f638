//! Why a position or a move is refused, in words for the player. Squares here count from 1.

use thiserror::Error;

use super::rules::Move;

/// Why a text is not a position, or a position is impossible.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PositionError {
    #[error("a Triangle board is 1 to 64 squares wide, not {0}")]
    Width(usize),
    #[error(
        "a Triangle position is T or S for the side to move, a colon and the row, as in T:TT..S...."
    )]
    TriangleShape,
    #[error("{0:?} is not a Triangle square; write T, S or a dot")]
    TriangleSquare(char),
    #[error(
        "the ▲ on {triangle} is right of the ■ on {square}, but they can never pass each other"
    )]
    OutOfOrder { triangle: u32, square: u32 },
    #[error(
        "a checkers position is the side to move and each side's squares, as in B:W21-32:B1-12"
    )]
    FenShape,
    #[error("the side to move must be B (Dark) or W (Light), not {0:?}")]
    FenSide(String),
    #[error("{0:?} is not a square; squares run from 1 to 32")]
    FenSquare(String),
    #[error("square {0} is listed twice")]
    Twice(u8),
    #[error("{side} has {count} pieces, but a side starts with 12")]
    TooMany { side: &'static str, count: u32 },
    #[error("there is a king on {0}, but only American checkers has kings")]
    King(u8),
    #[error("the man on {0} stands on his crowning row, so he would be a king")]
    Uncrowned(u8),
}

/// Why a move cannot be played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    #[error("The game is over")]
    GameOver,
    #[error("{text:?} is not a move; write it like {example}")]
    Unreadable { text: String, example: &'static str },
    #[error("There is no square {square}; they run from 1 to {last}")]
    NoSuchSquare { square: usize, last: u8 },
    #[error("There is no piece on {0}")]
    Empty(u8),
    #[error("The piece on {0} is your opponent's")]
    NotYours(u8),
    #[error("You must jump with {}", alternatives(.0))]
    MustJump(Vec<u8>),
    #[error("The piece on {0} is blocked")]
    Blocked(u8),
    #[error("The man on {0} is stuck on the far row")]
    Stranded(u8),
    #[error("Say where the piece on {0} goes")]
    NoDestination(u8),
    #[error("Men only move forwards")]
    ManBackwards,
    #[error("Pieces only move towards the far end")]
    PieceBackwards,
    #[error("Square {0} is taken")]
    Taken(u8),
    #[error("Pieces move diagonally: one square, or two to jump")]
    NotDiagonal,
    #[error("Pieces move one square, or two to jump")]
    TooFar,
    #[error("There is no enemy piece on {0} to jump")]
    NothingToJump(u8),
    #[error("You must keep jumping from {0}")]
    MustContinue(u8),
    #[error("Only jumps can be chained")]
    ChainedStep,
    #[error("Crowning on {0} ends the move")]
    CrownEnds(u8),
    #[error("Triangle allows one step or jump a turn")]
    OneHop,
    #[error("You can only place on your own end, square {0}")]
    WrongEnd(u8),
    #[error("Pieces are only placed in Triangle")]
    NoPlacing,
    #[error("There is more than one route: {}", alternatives(.0))]
    Ambiguous(Vec<Move>),
}

/// "14", "14 or 15", "9, 14 or 15".
pub fn alternatives<T: ToString>(items: &[T]) -> String {
    listed(items, "or")
}

/// Joins `items` with commas, and `conjunction` before the last.
pub fn listed<T: ToString>(items: &[T], conjunction: &str) -> String {
    let words: Vec<String> = items.iter().map(T::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}
