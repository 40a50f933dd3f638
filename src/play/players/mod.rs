//! Whatever can sit at a table and be asked for moves. Each kind is one file.

mod bot;
mod built_in;
mod hub;
mod player;
mod python;

use std::path::{self, Path};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};

use super::failure::Failure;
use super::outside::Timeouts;
use crate::engine::ai::{Budget, Engine, Seed, Style};
use crate::engine::{Game, GameKind, Program, Seat};
use bot::Bot;
use hub::HubEngine;
use python::PythonFile;

pub use built_in::{Computer, Random};
pub use player::{Player, Reply};

/// Stands in for a guest that cannot be had, or must not be started.
pub struct Absent;

impl Player for Absent {
    fn choose(&self, _: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Err(Failure::Absent)
    }
}

/// A Python file by its whole path, so that the game can be resumed from any folder.
pub fn anchored(seat: &Seat) -> Result<Seat> {
    let Seat::Program(Program::Python(file)) = seat else { return Ok(seat.clone()) };
    ensure!(Path::new(file).is_file(), "there is no file {file}");
    let whole = path::absolute(file)?.to_str().and_then(|whole| whole.parse().ok());
    Ok(whole.unwrap_or_else(|| seat.clone()))
}

/// Nothing is started until it is asked for something.
pub fn outside_player(program: &Program, kind: GameKind, timeouts: Timeouts) -> Arc<dyn Player> {
    match program {
        Program::Python(path) => Arc::new(PythonFile::new(path, timeouts)),
        Program::Bot(command) => Arc::new(Bot::new(command, timeouts)),
        Program::Hub(command) => Arc::new(HubEngine::new(command, kind, timeouts)),
    }
}

/// `None` for a person.
pub fn player_for(
    seat: &Seat,
    kind: GameKind,
    seed: Seed,
    engine: &Engine,
    timeouts: Timeouts,
) -> Option<Arc<dyn Player>> {
    Some(match seat {
        Seat::Human(_) => return None,
        Seat::Program(program) => outside_player(program, kind, timeouts),
        &Seat::Computer(level) => Arc::new(Computer {
            style: Style::of(level, kind, seed),
            engine: engine.clone(),
            budget: Budget::Usual,
        }),
        Seat::Random => Arc::new(Random { seed: seed.number() }),
        Seat::Guest(_) => Arc::new(Absent),
    })
}
