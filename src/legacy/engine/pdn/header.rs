//! Which game a record is of, and where it starts.

use crate::legacy::engine::text::excerpt;
use crate::legacy::engine::{GameKind, Position, Side};

/// The other games that PDN numbers.
const OTHER_TYPES: [(u32, &str); 16] = [
    (0, "chess"),
    (1, "Chinese chess"),
    (20, "International draughts"),
    (22, "Italian draughts"),
    (23, "American pool checkers"),
    (24, "Spanish draughts"),
    (25, "Russian draughts"),
    (26, "Brazilian draughts"),
    (27, "Canadian draughts"),
    (28, "Portuguese draughts"),
    (29, "Czech draughts"),
    (30, "Turkish draughts"),
    (31, "Thai draughts"),
    (40, "Frisian draughts"),
    (41, "Spantsiretti draughts"),
    (50, "Othello"),
];

/// The game that a `GameType` tag names, or why it cannot be read.
pub fn game_type(value: &str) -> Result<GameKind, String> {
    let number = value.split(',').next().and_then(|number| number.trim().parse().ok());
    if number == Some(21) {
        return Ok(GameKind::American);
    }
    let name = OTHER_TYPES
        .iter()
        .find(|&&(known, _)| Some(known) == number)
        .map_or("an unknown game", |&(_, name)| name);
    Err(format!("GameType {} is {name}; only 21, American checkers, can be read", excerpt(value)))
}

/// The game that a `Variant` tag names. Other programs put all sorts there, so an unfamiliar
/// value names none.
pub fn variant(value: &str) -> Result<Option<GameKind>, String> {
    const OTHERS: &str = "international italian pool spanish russian brazilian canadian portuguese czech turkish \
        thai frisian frysk! spantsiretti antidraughts breakthrough";
    let lower = value.to_lowercase();
    if lower.split(' ').any(|word| OTHERS.split(' ').any(|other| other == word)) {
        return Err(format!(
            "the variant is {}; only American checkers can be read",
            excerpt(value)
        ));
    }
    Ok(value.parse().ok())
}

/// A FEN whose side to move is `?` is read with the owner of the square that moves first.
/// The flag says that nothing settled it.
pub fn start(
    kind: GameKind,
    fen: &str,
    first_number: Option<usize>,
) -> Result<(Position, bool), String> {
    let open = fen.trim_start().strip_prefix('?');
    let text = open.map_or_else(|| fen.to_owned(), |rest| format!("B{rest}"));
    let position = Position::parse(kind, &text)
        .map_err(|error| format!("FEN \"{}\": {error}", excerpt(fen)))?;
    if open.is_none() {
        return Ok((position, false));
    }
    let mover =
        first_number.and_then(|number| position.piece(position.square_numbered(number).ok()?));
    Ok((position.with_side(mover.map_or(Side::First, |piece| piece.side)), mover.is_none()))
}
