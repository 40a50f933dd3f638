//! Each game's own words: its title, rules, sides, and errors.

use super::grammar::{Noun, PIECE, alternatives, listed, number};
use crate::engine::sets::checkers::{
    IllegalMove as CheckersIllegalMove, PositionError as CheckersPositionError,
};
use crate::engine::sets::triangle::{
    IllegalMove as TriangleIllegalMove, PositionError as TrianglePositionError, WIDTHS,
};
use crate::engine::sets::{BestPlay, IllegalMove, UnknownGame};
use crate::engine::{GameKind, PositionError, Side, Square};

pub fn game(kind: GameKind) -> &'static Wording {
    match kind {
        GameKind::Triangle => &TRIANGLE,
        GameKind::Simple => &SIMPLE,
        GameKind::American => &AMERICAN,
    }
}

pub fn position_error(error: &PositionError) -> String {
    match error {
        PositionError::Triangle(error) => triangle_position_error(error),
        PositionError::Checkers(error) => checkers_position_error(error),
    }
}

pub(super) fn illegal_move(illegal_move: &IllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        IllegalMove::Triangle(illegal_move) => triangle_illegal_move(illegal_move, name),
        IllegalMove::Checkers(illegal_move) => checkers_illegal_move(illegal_move, name),
    }
}

/// "Dark", "▲".
pub fn side(kind: GameKind, side: Side) -> &'static str {
    game(kind).sides[side.index()]
}

/// The warning for an odd position that a file or a flag is allowed to give.
pub fn kept_as_written(unreachable_reason: &PositionError) -> String {
    format!("{}; he is kept as written", position_error(unreachable_reason))
}

pub fn unknown_game(error: &UnknownGame) -> String {
    match error {
        UnknownGame::Ambiguous(forms) => {
            format!(
                "there are {} forms of checkers: choose {}",
                number(forms.len()),
                alternatives(forms)
            )
        }
        UnknownGame::Other => format!("the games are {}", listed(GameKind::ALL)),
    }
}

/// Names a square: by its number, or as an outside program knows it.
pub type SquareNamer<'a> = &'a dyn Fn(&Square) -> String;

pub struct Wording {
    pub title: &'static str,
    /// For a narrow column.
    pub short_title: &'static str,
    /// How the game differs from the others.
    pub tagline: &'static str,
    /// The tagline, for a narrow card.
    pub motto: &'static str,
    pub goal: &'static str,
    /// How pieces move, for someone's first game.
    pub moves_in_brief: &'static str,
    /// How pieces move, for the narrowest window.
    pub moves_in_a_line: &'static str,
    pub rules: &'static [&'static str],
    pub sides: [&'static str; 2],
    pub piece: Noun,
    pub example_moves: &'static str,
}

pub fn taken(square: impl std::fmt::Display) -> String {
    format!("Square {square} is taken")
}

fn blocked(square: impl std::fmt::Display) -> String {
    format!("The piece on {square} is blocked")
}

fn nothing_to_jump(square: impl std::fmt::Display) -> String {
    format!("There is no enemy piece on {square} to jump")
}

pub fn unfinished(square: impl std::fmt::Display) -> String {
    format!("You must keep jumping from {square}")
}

const TRIANGLE: Wording = Wording {
    title: "Triangle",
    short_title: "Triangle",
    tagline: "A one-row race of ▲ against ■",
    goal: "Get one of your pieces to the far end.",
    motto: "A one-row race",
    moves_in_brief: "Place a new piece, step forwards, or jump an enemy to take it.",
    moves_in_a_line: "Place, step, or jump an enemy piece.",
    rules: &[
        "▲ starts from the left and ■ from the right. On your turn do one thing:",
        "Place a new piece on your own end square, if it is empty.",
        "Step a piece one square forwards.",
        "Jump the enemy piece in front of you, onto an empty square, and remove it.",
        "Reach the far end to win. With no move you lose. The third time a position occurs is a draw.",
    ],
    sides: ["▲", "■"],
    piece: PIECE,
    example_moves: "@1, 2-3 or 2x4",
};

/// Who wins on a Triangle board of `width`, and the pattern across widths.
pub fn about_width(width: usize) -> String {
    const PATTERN: &str = "▲ can force a win on odd widths, and best play draws on even ones";
    match (WIDTHS.best_play)(width) {
        BestPlay::Unknown => format!("{width} is unsolved. From 5 to 22, {PATTERN}."),
        BestPlay::Wins(Side::Second) => {
            format!("On {width}, ■ can force a win. From 5, {PATTERN}.")
        }
        BestPlay::Wins(_) if width.is_multiple_of(2) => {
            format!("On {width}, ▲ can force a win. From 5, {PATTERN}.")
        }
        BestPlay::Wins(_) | BestPlay::Draws => format!("{PATTERN}."),
    }
}

fn triangle_position_error(error: &TrianglePositionError) -> String {
    match error {
        TrianglePositionError::Width(width) => {
            format!("a Triangle board is 1 to {} squares wide, not {width}", WIDTHS.most)
        }
        TrianglePositionError::Notation => {
            "a Triangle position is T or S for the side to move, a colon and the row, as in T:TT..S...."
                .to_owned()
        }
        TrianglePositionError::Letter(letter) => {
            format!("{letter:?} is not a Triangle square; write T, S or a dot")
        }
        TrianglePositionError::OutOfOrder { triangle, square } => format!(
            "the ▲ on {triangle} is right of the ■ on {square}, but they can never pass each other"
        ),
    }
}

fn triangle_illegal_move(illegal_move: &TriangleIllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        TriangleIllegalMove::Blocked(square) => blocked(name(square)),
        TriangleIllegalMove::Taken(square) => taken(name(square)),
        TriangleIllegalMove::NothingToJump(square) => nothing_to_jump(name(square)),
        TriangleIllegalMove::Chained => "Triangle allows one step or jump a turn".to_owned(),
        TriangleIllegalMove::Backwards => "Pieces only move towards the far end".to_owned(),
        TriangleIllegalMove::TooFar => "Pieces move one square, or two to jump".to_owned(),
    }
}

const SIMPLE: Wording = Wording {
    title: "Simple checkers",
    short_title: "Simple",
    tagline: "No kings, and no forced jumps",
    goal: "Don't be the first to run out of moves.",
    motto: "Outlast your rival",
    moves_in_brief: "Step diagonally forwards, or jump. The far row is a dead end.",
    moves_in_a_line: "Step diagonally, or jump an enemy man.",
    rules: &[
        "Men step one square diagonally forwards.",
        "Jump an enemy man onto the empty square behind to remove him. You never have to, and a chain of jumps may stop after any hop.",
        "There are no kings: a man on the far row is stuck.",
        "With no move you lose, even if you have more men. There are no draws.",
    ],
    sides: ["Dark", "Light"],
    piece: Noun { one: "man", many: "men" },
    example_moves: "11-15 or 15x22",
};

const AMERICAN: Wording = Wording {
    title: "American checkers",
    short_title: "American",
    tagline: "The classic: kings, forced jumps",
    goal: "Capture or block every enemy piece.",
    motto: "Kings, forced jumps",
    moves_in_brief: "Step diagonally forwards. Jump if you can. The far row crowns you.",
    moves_in_a_line: "Step diagonally, and jump if you can.",
    rules: &[
        "Men step one square diagonally forwards.",
        "Jump an enemy piece onto the empty square behind to remove it. You must jump if you can, and finish the chain.",
        "A man on the far row becomes a king, who also moves backwards.",
        "With no move you lose. It is a draw the third time a position occurs, or after 40 moves each with no capture or man's move.",
    ],
    ..SIMPLE
};

fn checkers_position_error(error: &CheckersPositionError) -> String {
    match error {
        CheckersPositionError::Notation => {
            "a checkers position is the side to move and each side's squares, as in B:W21-32:B1-12"
                .to_owned()
        }
        CheckersPositionError::Side(text) => {
            format!("the side to move must be B (Dark) or W (Light), not {text:?}")
        }
        CheckersPositionError::Square(text) => {
            format!("{text:?} is not a square; squares run from 1 to 32")
        }
        CheckersPositionError::Twice(square) => format!("square {square} is listed twice"),
        CheckersPositionError::TooMany { side, count } => {
            format!("{} has {count} pieces, but a side starts with 12", SIMPLE.sides[side.index()])
        }
        CheckersPositionError::King(square) => {
            format!("there is a king on {square}, but only American checkers has kings")
        }
        CheckersPositionError::Uncrowned(square) => {
            format!("the man on {square} stands on his crowning row, so he would be a king")
        }
    }
}

fn checkers_illegal_move(illegal_move: &CheckersIllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        CheckersIllegalMove::Blocked(square) => blocked(name(square)),
        CheckersIllegalMove::Taken(square) => taken(name(square)),
        CheckersIllegalMove::NothingToJump(square) => nothing_to_jump(name(square)),
        CheckersIllegalMove::Unfinished(square) => unfinished(name(square)),
        CheckersIllegalMove::MustJump(squares) => format!(
            "You must jump with {}",
            alternatives(&squares.iter().map(name).collect::<Vec<_>>())
        ),
        CheckersIllegalMove::Stranded(square) => {
            format!("The man on {} is stuck on the far row", name(square))
        }
        CheckersIllegalMove::CrownEnds(square) => {
            format!("Crowning on {} ends the move", name(square))
        }
        CheckersIllegalMove::NotDiagonal => {
            "Pieces move diagonally: one square, or two to jump".to_owned()
        }
        CheckersIllegalMove::Backwards => "Men only move forwards".to_owned(),
        CheckersIllegalMove::ChainedStep => "Only jumps can be chained".to_owned(),
    }
}
