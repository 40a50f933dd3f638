//! A position as a person gives one: bare, in quotes, as a tag, or by the moves that lead to it.

use super::problem::Problem;
use super::read::{Reading, read_as};
use crate::engine::sets::{GameKind, Position, PositionError};

pub enum NoPosition {
    Bad(PositionError),
    InGame(Problem),
    SeveralGames,
    OtherGame(GameKind),
}

/// The position that `text` gives, with any warnings about it.
pub fn given_position(text: &str, kind: GameKind) -> Result<(Position, Vec<Problem>), NoPosition> {
    let bare_error = match Position::parse(kind, text.trim().trim_matches(['"', '“', '”'])) {
        Ok(position) => return Ok((position, Vec::new())),
        Err(error) => error,
    };
    let is_bare = |text: &str| !text.trim_start().starts_with('[') && text.contains(':');
    let mut readings = read_as(text, kind);
    match (readings.next(), readings.next()) {
        (None, _) => Err(NoPosition::Bad(bare_error)),
        (Some(_), Some(_)) => Err(NoPosition::SeveralGames),
        (Some(reading), None) if is_bare(text) && !reading.is_playable => {
            Err(NoPosition::Bad(bare_error))
        }
        (Some(Reading { error: Some(problem), .. }), None) => Err(NoPosition::InGame(problem)),
        (Some(Reading { game, .. }), None) if game.kind() != kind => {
            Err(NoPosition::OtherGame(game.kind()))
        }
        (Some(Reading { game, warnings, .. }), None) => Ok((game.main_end().position, warnings)),
    }
}
