//! Finds the three-move openings that are playable for both sides.

use std::collections::HashSet;

use crate::engine::ai::Brain;
use crate::engine::coach::study_afresh;
use crate::engine::{Game, GameKind, Move, Position};

const PLIES: usize = 3;
const NODES: u64 = 3_000_000;
/// Well short of a man.
const LARGEST_LEAD: i32 = 50;

fn add_openings(game: &mut Game, openings: &mut Vec<Game>) {
    if game.ply() == PLIES {
        openings.push(game.opening(PLIES));
        return;
    }
    for legal in game.legal_moves() {
        game.play(legal).expect("a listed move is legal");
        add_openings(game, openings);
        game.back();
    }
}

/// The contents of `assets/openings.txt`: one way into each distinct position.
pub fn generate() -> String {
    let mut openings = Vec::new();
    add_openings(&mut Game::new(Position::start(GameKind::American)), &mut openings);
    let brain = Brain::default();
    let is_playable = |game: &Game| {
        study_afresh(game, NODES, &brain)
            .best()
            .is_some_and(|best| best.value.score().abs() <= LARGEST_LEAD)
    };
    let mut seen = HashSet::new();
    openings.retain(|game| seen.insert(*game.position()) && is_playable(game));
    openings.iter().map(|game| Move::list(&game.played()) + "\n").collect()
}
