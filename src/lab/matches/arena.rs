//! Self-play: the raw material for fitting, puzzles and benchmarks.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};

use super::tuned;
use crate::engine::ai::Engine;
use crate::engine::{Game, GameKind, Position};
use crate::play::Services;
use crate::play::matches::referee::Referee;
use crate::play::matches::{Entrant, Pairing};
use crate::play::players::Random;
use crate::store::Folders;

const LONGEST_GAME: usize = 600;
const TIME: Duration = Duration::from_millis(10);

pub struct Arena {
    services: Rc<Services>,
}

impl Arena {
    pub fn new() -> Arena {
        Arena { services: Services::without_waker(&Folders::default()) }
    }

    pub fn engine(&self) -> &Engine {
        &self.services.engine
    }

    /// As `lab match` would take it.
    pub fn entrant(&self, description: &str, kind: GameKind) -> Result<Entrant> {
        tuned::entrant(description, kind, TIME, self.engine())
    }

    /// `player` against itself, from a random opening.
    pub fn self_play(
        &self,
        start: Position,
        player: &str,
        random_plies: usize,
        seed: u64,
    ) -> Result<Game> {
        let entrant = self.entrant(player, start.kind())?;
        self.play(
            Random { seed }.open(Game::new(start), random_plies),
            &[entrant.clone(), entrant],
            seed,
        )
    }

    /// `entrants` are by side.
    pub fn play(&self, opening: Game, entrants: &[Entrant; 2], seed: u64) -> Result<Game> {
        let seated = entrants
            .each_ref()
            .map(|entrant| ("?", entrant.for_game(opening.kind(), seed, TIME, &mut None)));
        let referee = Referee {
            services: self.services.clone(),
            is_adjudicated_draw: &|game| game.ply() >= LONGEST_GAME,
            stop: &AtomicBool::new(false),
        };
        let pairing = Pairing { pair: 0, entrants: [0, 1], opening, seed };
        Ok(referee.play(pairing, seated).context("the game was stopped")?.game)
    }
}
