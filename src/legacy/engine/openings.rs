//! Three-move openings for American checkers.

use super::{Game, GameKind, Position};

/// One opening a line, made by `overleap lab openings`.
const PLAYABLE: &str = include_str!("../../../assets/openings.txt");

/// The openings that the computer's search finds playable for both sides, as games so far.
pub fn playable() -> Vec<Game> {
    let opening = |line| Game::new(Position::start(GameKind::American)).with_written_moves(line);
    PLAYABLE.lines().map(|line| opening(line).expect("the embedded openings are legal")).collect()
}
