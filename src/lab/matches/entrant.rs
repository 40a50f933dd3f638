//! Someone who plays a series of games.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::hub::HubEngine;
use super::random::Random;
use super::tuned::Tuned;
use crate::engine::GameKind;
use crate::engine::ai::Brain;
use crate::play::hub as protocol;
use crate::play::players::Player;

pub enum Entrant {
    Random,
    Own(Tuned),
    Hub(Arc<HubEngine>),
}

impl Entrant {
    /// `random`, `hub:COMMAND`, or a level with options.
    pub fn new(
        description: &str,
        kind: GameKind,
        time: Duration,
        brain: &Brain,
    ) -> Result<Entrant> {
        if description == "random" {
            Ok(Entrant::Random)
        } else if let Some(command) = description.strip_prefix("hub:") {
            ensure!(kind == protocol::GAME, "Hub engines only play {}", protocol::GAME);
            let engine = HubEngine::start(command, time)
                .with_context(|| format!("cannot start {command}"))?;
            Ok(Entrant::Hub(Arc::new(engine)))
        } else {
            Ok(Entrant::Own(Tuned::new(description, kind, time, brain)?))
        }
    }

    pub fn for_new_game(&self, seed: u64) -> Result<Arc<dyn Player>> {
        Ok(match self {
            Entrant::Random => Arc::new(Random { seed }),
            Entrant::Own(tuned) => Arc::new(tuned.for_new_game(seed)),
            Entrant::Hub(engine) => {
                engine.new_game()?;
                engine.clone()
            }
        })
    }
}
