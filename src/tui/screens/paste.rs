//! Making sense of a pasted position or game.

use crate::engine::pdn::{Cause, Reading};
use crate::engine::text::normalised;
use crate::engine::{GameKind, Position, pdn};
use crate::store::pdn_file::PdnFile;
use crate::tui::route::Route;
use crate::words;

pub enum Pasted {
    Position(Position),
    Games(Box<Route>),
}

/// A position is taken to be of `kind` if it can be. The error is for a person to read.
pub fn read(text: &str, kind: GameKind) -> Result<Pasted, String> {
    let text = normalised(text);
    let bare = text.trim().trim_matches('"');
    let starts_with_side_to_move = bare.chars().nth(1) == Some(':');
    let readings: Vec<Reading> = pdn::read(&text).take(2).collect();
    let is_more = |reading: &Reading| {
        reading.game.next().is_some()
            || reading.warnings.iter().any(|problem| problem.cause == Cause::DoubledTurn)
    };
    if starts_with_side_to_move && readings.len() < 2 && !readings.iter().any(is_more) {
        read_position(bare, kind).map(Pasted::Position)
    } else if !readings.is_empty() {
        Ok(Pasted::Games(Box::new(Route::of_file(PdnFile::of_text("Pasted text", text))?)))
    } else {
        Err(words::files::NEITHER_POSITION_NOR_GAME.to_owned())
    }
}

fn read_position(text: &str, kind: GameKind) -> Result<Position, String> {
    let mut errors = Vec::new();
    for &candidate in [kind, GameKind::STANDARD].iter().chain(GameKind::ALL) {
        match Position::parse(candidate, text) {
            Ok(position) => return Ok(position),
            Err(error) => errors.push(error),
        }
    }
    let nearest = errors.iter().find(|error| !error.is_other_notation()).unwrap_or(&errors[0]);
    Err(words::files::not_a_position(nearest))
}
