//! What a record's tags say: its game, its start, and how its squares are numbered.

use super::numbering::Numbering;
use super::problem::Cause;
use crate::engine::board::Side;
use crate::engine::game::Tags;
use crate::engine::sets::{GameKind, Position};
use crate::engine::text::excerpt;

pub const GAME_TYPE: &str = "GameType";
pub const VARIANT: &str = "Variant";
pub const FEN: &str = "FEN";
const ORIGINAL_GAME_TYPE: &str = "OriginalGameType";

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

/// The game in whose notation `fen` is, trying `usual` first.
pub fn kind_of_position(fen: &str, usual: GameKind) -> GameKind {
    let fits = |&kind: &GameKind| {
        !Position::parse(kind, fen).is_err_and(|error| error.is_other_notation())
    };
    let others = [GameKind::STANDARD].into_iter().chain(GameKind::ALL.iter().copied());
    [usual].into_iter().chain(others).find(fits).unwrap_or(usual)
}

/// `W:B:W18:B1` without its first letter. One library wrote the side to move twice, and only the
/// second is right.
fn without_doubled_turn(fen: &str) -> Option<&str> {
    let is_side = |field: &str| matches!(field.trim(), "B" | "W" | "b" | "w");
    let is_list = |field: &str| field.trim().get(..1).is_some_and(is_side);
    match fen.split(':').collect::<Vec<_>>()[..] {
        [first, second, one, other, ..]
            if is_side(first) && is_side(second) && is_list(one) && is_list(other) =>
        {
            Some(&fen[first.len() + 1..])
        }
        _ => None,
    }
}

/// The position, and what is doubtful about it. A FEN whose side to move is `?` is read with the
/// owner of the square that moves first.
pub fn position(
    kind: GameKind,
    fen: &str,
    numbering: Numbering,
    first_number: Option<usize>,
) -> Result<(Position, Vec<Cause>), Cause> {
    let single_turn = without_doubled_turn(fen);
    let mut doubts = Vec::from_iter(single_turn.map(|_| Cause::DoubledTurn));
    let without_side = fen.trim_start().strip_prefix('?');
    let text = without_side
        .map_or_else(|| single_turn.unwrap_or(fen).to_owned(), |rest| format!("B{rest}"));
    let mut position = Position::parse(kind, &text)
        .and_then(|written| numbering.position(written, fen))
        .map_err(|error| Cause::BadFen { fen: excerpt(fen), error })?;
    if without_side.is_some() {
        let square = first_number.and_then(|number| position.square_numbered(number).ok());
        let piece = square.and_then(|square| position.piece(numbering.square(square)));
        position = position.with_side(piece.map_or(Side::First, |piece| piece.side));
        if piece.is_none() {
            doubts.push(Cause::UnknownTurn);
        }
    }
    doubts.extend(position.oddity().map(Cause::Oddity));
    Ok((position, doubts))
}

/// Rewrites the tags of a game with another numbering, to match its renumbered moves.
pub fn renumber(tags: &mut Tags, numbering: Numbering) {
    if let Some(original) = tags.take(GAME_TYPE) {
        tags.add(ORIGINAL_GAME_TYPE, original);
    }
    if numbering.white_starts {
        tags.swap_colours();
    }
}

/// Whether the tag says what the moves mean, so that changing it would spoil them.
pub fn is_structural(name: &str) -> bool {
    [GAME_TYPE, VARIANT, FEN].iter().any(|known| known.eq_ignore_ascii_case(name))
}
