//! The words of both forms of checkers.

use super::games::{self, SquareNamer, Wording};
use super::grammar::{Noun, alternatives};
use crate::engine::sets::checkers::{IllegalMove, PositionError};

pub const SIMPLE: Wording = Wording {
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

pub const AMERICAN: Wording = Wording {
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

pub fn position_error(error: &PositionError) -> String {
    match error {
        PositionError::Notation => {
            "a checkers position is the side to move and each side's squares, as in B:W21-32:B1-12"
                .to_owned()
        }
        PositionError::Side(text) => {
            format!("the side to move must be B (Dark) or W (Light), not {text:?}")
        }
        PositionError::Square(text) => {
            format!("{text:?} is not a square; squares run from 1 to 32")
        }
        PositionError::Twice(square) => format!("square {square} is listed twice"),
        PositionError::TooMany { side, count } => {
            format!("{} has {count} pieces, but a side starts with 12", SIMPLE.sides[side.index()])
        }
        PositionError::King(square) => {
            format!("there is a king on {square}, but only American checkers has kings")
        }
        PositionError::Uncrowned(square) => {
            format!("the man on {square} stands on his crowning row, so he would be a king")
        }
    }
}

pub fn illegal_move(illegal_move: &IllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        IllegalMove::Blocked(square) => games::blocked(name(square)),
        IllegalMove::Taken(square) => games::taken(name(square)),
        IllegalMove::NothingToJump(square) => games::nothing_to_jump(name(square)),
        IllegalMove::Unfinished(square) => games::unfinished(name(square)),
        IllegalMove::MustJump(squares) => format!(
            "You must jump with {}",
            alternatives(&squares.iter().map(name).collect::<Vec<_>>())
        ),
        IllegalMove::Stranded(square) => {
            format!("The man on {} is stuck on the far row", name(square))
        }
        IllegalMove::CrownEnds(square) => format!("Crowning on {} ends the move", name(square)),
        IllegalMove::NotDiagonal => "Pieces move diagonally: one square, or two to jump".to_owned(),
        IllegalMove::Backwards => "Men only move forwards".to_owned(),
        IllegalMove::ChainedStep => "Only jumps can be chained".to_owned(),
    }
}
