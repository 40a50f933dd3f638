//! Finds the three-move openings that are playable for both sides.

use std::collections::HashSet;

use crate::legacy::engine::coach::hint::written;
use crate::legacy::engine::coach::study_afresh;
use crate::legacy::engine::{Game, GameKind, Position};

const NODES: u64 = 3_000_000;
/// Well short of a man.
const LARGEST_LEAD: i32 = 50;

/// The contents of `assets/openings.txt`: one way into each distinct position.
pub fn generate() -> String {
    let mut games = vec![Game::new(Position::start(GameKind::American))];
    for _ in 0..3 {
        games = games
            .iter()
            .flat_map(|game| {
                game.legal_moves().into_iter().flat_map(|legal| game.clone().with_moves([legal]))
            })
            .collect();
    }
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(*game.position()));
    games.retain(|game| {
        study_afresh(game, NODES)
            .best()
            .is_some_and(|best| best.value.score().abs() <= LARGEST_LEAD)
    });
    games.iter().map(|game| written(game.played()) + "\n").collect()
}
