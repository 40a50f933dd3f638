//! Moves and results in words.

use crate::legacy::engine::errors::listed;
use crate::legacy::engine::{Game, Move, Position, Square};

pub fn numbers(squares: &[Square]) -> Vec<u8> {
    squares.iter().map(|square| square + 1).collect()
}

/// ", taking 14 and 23, and is crowned"; empty for a plain step.
fn effects(before: &Position, played: Move) -> String {
    let taken = numbers(&before.jumped(played.squares()));
    let taking = if taken.is_empty() {
        String::new()
    } else {
        format!(", taking {}", listed(&taken, "and"))
    };
    format!("{taking}{}", if before.crowns(played) { ", crowned" } else { "" })
}

/// "9x18x27, taking 14 and 23".
pub fn summary(before: &Position, played: Move) -> String {
    format!("{played}{}", effects(before, played))
}

/// "Dark jumps from 9 to 18 to 27, taking 14 and 23 (9x18x27)."
pub fn sentence(before: &Position, played: Move) -> String {
    let route: Vec<String> = numbers(played.squares()).iter().map(u8::to_string).collect();
    let verb = match played.captures() {
        _ if played.is_placement() => "places a piece on",
        0 => "moves from",
        _ => "jumps from",
    };
    let mover = before.kind().side_name(before.side());
    format!("{mover} {verb} {}{} ({played}).", route.join(" to "), effects(before, played))
}

/// "Game over. Dark wins: Light has no move left."
pub fn ending(game: &Game) -> Option<String> {
    let (outcome, kind) = (game.outcome()?, game.kind());
    Some(format!("Game over. {}: {}.", outcome.headline(kind), outcome.reason(kind)))
}
