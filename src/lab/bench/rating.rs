//! How soon "Suits you" finds a player whose strength is fixed: one of the steps themselves.

use anyhow::Result;

use crate::engine::ai::Level;
use crate::engine::board::mix;
use crate::engine::{Game, GameKind, Position, Side};
use crate::lab::matches::Arena;
use crate::play::history::PlayerResult;
use crate::play::rating::Rating;

const STEPS: [u8; 5] = [2, 5, 8, 11, 14];
const TRIALS: u64 = 30;
const GAMES: u64 = 8;
const NEAR: u8 = 2;

/// The level that suits `player` after its first games, with sides alternating.
fn settles_at(player: u8, kind: GameKind, trial: u64, arena: &Arena) -> Result<Level> {
    let mut rating = Rating::default();
    for (game, side) in (0..GAMES).zip(Side::BOTH.into_iter().cycle()) {
        let level = rating.suited_level();
        let mut entrants =
            [arena.entrant(&player.to_string(), kind)?, arena.entrant(&level.to_string(), kind)?];
        entrants.rotate_left(side.index());
        let played =
            arena.play(Game::new(Position::start(kind)), &entrants, mix(trial + 1) ^ game)?;
        rating.add(
            level,
            PlayerResult::of(side, played.outcome().expect("a referee ends every game")),
        );
    }
    Ok(rating.suited_level())
}

pub fn run() -> Result<()> {
    let arena = Arena::new();
    for &kind in GameKind::ALL {
        let mut all_near = 0;
        for player in STEPS {
            let mut ends: Vec<u8> = (0..TRIALS)
                .map(|trial| Ok(settles_at(player, kind, trial, &arena)?.number()))
                .collect::<Result<_>>()?;
            ends.sort_unstable();
            let near = ends.iter().filter(|end| end.abs_diff(player) <= NEAR).count();
            all_near += near;
            println!(
                "{kind}, step {player}: median {}; within {NEAR} in {near} of {TRIALS}",
                ends[ends.len() / 2]
            );
        }
        println!("{kind}: within {NEAR} in {all_near} of {}", TRIALS as usize * STEPS.len());
    }
    Ok(())
}
