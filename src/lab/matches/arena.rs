//! Self-play: the raw material for fitting, puzzles and benchmarks.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};

use super::tuned;
use crate::engine::ai::Brain;
use crate::engine::{Game, Position};
use crate::play::Room;
use crate::play::matches::Fixture;
use crate::play::matches::referee::Referee;
use crate::play::players::Random;
use crate::store::Folders;

pub struct Arena {
    room: Rc<Room>,
}

impl Arena {
    pub fn new() -> Arena {
        Arena { room: Room::without_waker(&Folders::default()) }
    }

    pub fn brain(&self) -> &Brain {
        &self.room.brain
    }

    /// `player`, as a match would describe it, against itself from a random opening.
    pub fn self_play(
        &self,
        start: Position,
        player: &str,
        random_plies: usize,
        seed: u64,
    ) -> Result<Game> {
        const LONGEST: usize = 600;
        const TIME: Duration = Duration::from_millis(10);
        let kind = start.kind();
        let seated = (
            player,
            tuned::entrant(player, kind, TIME, self.brain())?.for_game(kind, seed, TIME, &mut None),
        );
        let opening = Random { seed }.open(Game::new(start), random_plies);
        let referee = Referee {
            room: self.room.clone(),
            is_dead: &|game| game.ply() >= LONGEST,
            stop: &AtomicBool::new(false),
        };
        let fixture = Fixture { pair: 0, entrants: [0, 0], opening, seed };
        Ok(referee.play(fixture, [seated.clone(), seated]).context("the game was stopped")?.game)
    }
}
