//! Which game a record is of, and where it starts.

use super::problem::Cause;
use crate::engine::board::Side;
use crate::engine::sets::{GameKind, Position};
use crate::engine::text::excerpt;

pub const GAME_TYPE: &str = "GameType";
pub const VARIANT: &str = "Variant";
pub const FEN: &str = "FEN";

/// What sites put in `Variant` for the kinds of draughts that cannot be read.
const OTHER_VARIANTS: [&str; 16] = [
    "antidraughts",
    "brazilian",
    "breakthrough",
    "canadian",
    "czech",
    "frisian",
    "frysk!",
    "international",
    "italian",
    "pool",
    "portuguese",
    "russian",
    "spanish",
    "spantsiretti",
    "thai",
    "turkish",
];

/// The game that a `GameType` tag names.
pub fn game_type(value: &str) -> Result<GameKind, Cause> {
    let number = value.split(',').next().and_then(|number| number.trim().parse().ok());
    let is_named = |kind: &GameKind| number.is_some() && kind.profile().game_type == number;
    let kind = GameKind::ALL.iter().copied().find(is_named);
    kind.ok_or_else(|| Cause::OtherGameType { value: excerpt(value), number })
}

/// The game that a `Variant` tag names. Other programs put all sorts there, so an unfamiliar
/// value names none.
pub fn variant(value: &str) -> Result<Option<GameKind>, Cause> {
    if value.to_lowercase().split_whitespace().any(|word| OTHER_VARIANTS.contains(&word)) {
        return Err(Cause::OtherVariant(excerpt(value)));
    }
    Ok(value.parse().ok())
}

/// The position, and what is doubtful about it. A FEN whose side to move is `?` is read with the
/// owner of the square that moves first.
pub fn position(
    kind: GameKind,
    fen: &str,
    first_number: Option<usize>,
) -> Result<(Position, Vec<Cause>), Cause> {
    let without_side = fen.trim_start().strip_prefix('?');
    let text = without_side.map_or_else(|| fen.to_owned(), |rest| format!("B{rest}"));
    let mut position =
        Position::parse(kind, &text).map_err(|error| Cause::BadFen { fen: excerpt(fen), error })?;
    let mut doubts = Vec::new();
    if without_side.is_some() {
        let square = first_number.and_then(|number| position.square_numbered(number).ok());
        let mover = square.and_then(|square| position.piece(square)).map(|piece| piece.side);
        position = position.with_side(mover.unwrap_or(Side::First));
        if mover.is_none() {
            doubts.push(Cause::UnknownTurn);
        }
    }
    doubts.extend(position.oddity().map(Cause::Oddity));
    Ok((position, doubts))
}
