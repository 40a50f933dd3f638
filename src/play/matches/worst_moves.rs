//! The moves that cost an entrant most, for its author to learn from.

use super::referee::PlayedGame;
use crate::engine::ai::Engine;
use crate::engine::coach::review::{Judged, USUAL_BUDGET, review_all};
use crate::play::cores;

/// A review takes a moment, so only this many games get one.
const GAMES_REVIEWED: usize = 4;
const MOST_SHOWN: usize = 3;

/// Each with its game's number, the worst first. They come from different games that `entrant` lost,
/// or failing those from others.
pub fn worst_moves(entrant: usize, games: &[PlayedGame], engine: &Engine) -> Vec<(usize, Judged)> {
    let own = games
        .iter()
        .zip(1..)
        .filter_map(|(played, number)| Some((played, played.side_of(entrant)?, number)));
    let mut own: Vec<_> = own.collect();
    own.sort_by_key(|&(played, side, _)| {
        (played.forfeit.is_some(), played.winner() != Some(!side))
    });
    let mut seen = std::collections::HashSet::new();
    own.retain(|(played, side, _)| seen.insert((side.index(), played.game.played())));

    let mut worst = Vec::new();
    for (played, side, number) in own.into_iter().take(GAMES_REVIEWED) {
        let is_own_fault = |judged: &Judged| {
            judged.side() == side && judged.ply >= played.given_plies && judged.verdict.is_some()
        };
        let faults = review_all(&played.game, USUAL_BUDGET, engine, cores())
            .into_iter()
            .filter(is_own_fault);
        worst.extend(faults.map(|judged| (number, judged)));
    }
    worst.sort_by(|(_, one), (_, other)| other.cost().total_cmp(&one.cost()));
    let mut seen = std::collections::HashSet::new();
    worst.retain(|(_, judged)| seen.insert(judged.before.to_string()));
    worst.truncate(MOST_SHOWN);
    worst
}
