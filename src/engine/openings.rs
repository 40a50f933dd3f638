//! Openings to deal at random.

use super::game::Game;
use super::sets::{GameKind, Position};

/// Those that the computer's search finds playable for both sides, as games so far. Not every game
/// has any.
pub fn playable(kind: GameKind) -> Vec<Game> {
    let lines = kind.profile().openings.unwrap_or_default().lines();
    let opening = |line| Game::new(Position::start(kind)).with_written_moves(line);
    lines.map(|line| opening(line).expect("the embedded openings are legal")).collect()
}
