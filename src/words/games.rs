//! The one place that finds each game's own words.

use super::grammar::{alternatives, listed, number};
use super::wording::{Naming, Wording};
use super::{checkers, triangle};
use crate::engine::sets::{IllegalMove, UnknownGame};
use crate::engine::{GameKind, PositionError, Side};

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

pub(super) fn illegal_move(illegal_move: &IllegalMove, name: Naming) -> String {
    match illegal_move {
        IllegalMove::Triangle(illegal_move) => triangle::illegal_move(illegal_move, name),
        IllegalMove::Checkers(illegal_move) => checkers::illegal_move(illegal_move, name),
    }
}

/// "Dark", "▲".
pub fn side(kind: GameKind, side: Side) -> &'static str {
    game(kind).sides[side.index()]
}

/// For an oddity that a file or a flag is allowed.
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
