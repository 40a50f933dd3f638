//! The words of Triangle.

use super::games::{self, SquareNamer, Wording};
use super::grammar::PIECE;
use crate::engine::Side;
use crate::engine::sets::BestPlay;
use crate::engine::sets::triangle::{IllegalMove, PositionError, WIDTHS};

pub const WORDING: Wording = Wording {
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

pub fn position_error(error: &PositionError) -> String {
    match error {
        PositionError::Width(width) => {
            format!("a Triangle board is 1 to {} squares wide, not {width}", WIDTHS.most)
        }
        PositionError::Notation => {
            "a Triangle position is T or S for the side to move, a colon and the row, as in T:TT..S...."
                .to_owned()
        }
        PositionError::Letter(letter) => {
            format!("{letter:?} is not a Triangle square; write T, S or a dot")
        }
        PositionError::OutOfOrder { triangle, square } => format!(
            "the ▲ on {triangle} is right of the ■ on {square}, but they can never pass each other"
        ),
    }
}

pub fn illegal_move(illegal_move: &IllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        IllegalMove::Blocked(square) => games::blocked(name(square)),
        IllegalMove::Taken(square) => games::taken(name(square)),
        IllegalMove::NothingToJump(square) => games::nothing_to_jump(name(square)),
        IllegalMove::Chained => "Triangle allows one step or jump a turn".to_owned(),
        IllegalMove::Backwards => "Pieces only move towards the far end".to_owned(),
        IllegalMove::TooFar => "Pieces move one square, or two to jump".to_owned(),
    }
}
