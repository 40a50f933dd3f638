//! Games between the computer's levels, as raw material.

use std::time::Duration;

use anyhow::Result;

use super::matches::player::Player;
use super::matches::randomised;
use crate::legacy::engine::{Game, Position};

/// `player`, as a match would describe it, against itself from a random opening.
pub fn self_play(start: Position, player: &str, random_plies: usize, seed: u64) -> Result<Game> {
    const LONGEST: usize = 600;
    let mut player = Player::new(player, start.kind(), Duration::from_millis(10))?;
    player.new_game()?;
    let mut game = randomised(Game::new(start), random_plies, seed)?;
    while game.outcome().is_none() && game.ply() < LONGEST {
        player.choose(&game, seed)?.into_iter().try_for_each(|legal| game.play(legal))?;
    }
    Ok(game)
}
