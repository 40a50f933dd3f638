//! Each game's own words: its title, rules, sides, and errors.

use super::grammar::{Noun, alternatives, listed, number};
use super::{checkers, triangle};
use crate::engine::sets::{IllegalMove, UnknownGame};
use crate::engine::{GameKind, PositionError, Side, Square};

pub fn game(kind: GameKind) -> &'static Wording {
    match kind {
        GameKind::Triangle => &triangle::WORDING,
        GameKind::Simple => &checkers::SIMPLE,
        GameKind::American => &checkers::AMERICAN,
    }
}

pub fn position_error(error: &PositionError) -> String {
    match error {
        PositionError::Triangle(error) => triangle::position_error(error),
        PositionError::Checkers(error) => checkers::position_error(error),
    }
}

pub(super) fn illegal_move(illegal_move: &IllegalMove, name: SquareNamer) -> String {
    match illegal_move {
        IllegalMove::Triangle(illegal_move) => triangle::illegal_move(illegal_move, name),
        IllegalMove::Checkers(illegal_move) => checkers::illegal_move(illegal_move, name),
    }
}

/// "Dark", "▲".
pub fn side(kind: GameKind, side: Side) -> &'static str {
    game(kind).sides[side.index()]
}

/// The warning for an odd position that a file or a flag is allowed to give.
pub fn kept_as_written(oddity: &PositionError) -> String {
    format!("{}; he is kept as written", position_error(oddity))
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

pub fn blocked(square: impl std::fmt::Display) -> String {
    format!("The piece on {square} is blocked")
}

pub fn nothing_to_jump(square: impl std::fmt::Display) -> String {
    format!("There is no enemy piece on {square} to jump")
}

pub fn unfinished(square: impl std::fmt::Display) -> String {
    format!("You must keep jumping from {square}")
}
