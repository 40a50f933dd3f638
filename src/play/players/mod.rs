//! The players that are not people, and the one function that makes a seat's player.
//!
//! A new kind is a variant of `Seat` or `Program`, a file in this folder, and an arm of
//! `make_player`.

mod bot;
mod built_in;
mod hub;
mod player;
mod python;

use std::path::{self, Path};
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::engine::{Program, Seat};
use bot::Bot;
use hub::HubEngine;
use python::PythonFile;

pub use built_in::{Absent, Computer, Random};
pub use player::{Player, PlayerSetup, Reply};

/// `None` for a person. An outside program is not started until it is first needed.
pub fn make_player(seat: &Seat, setup: &PlayerSetup) -> Option<Arc<dyn Player>> {
    let PlayerSetup { kind, seed, timeouts, .. } = *setup;
    Some(match seat {
        Seat::Human(_) => return None,
        Seat::Computer(level) => Arc::new(Computer::new(*level, setup)),
        Seat::Random => Arc::new(Random { seed: seed.number() }),
        Seat::Program(Program::Python(path)) => Arc::new(PythonFile::new(path, timeouts)),
        Seat::Program(Program::Bot(command)) => Arc::new(Bot::new(command, timeouts)),
        Seat::Program(Program::Hub(command)) => Arc::new(HubEngine::new(command, kind, timeouts)),
        // A guest's player comes ready-made from the library's caller.
        Seat::Guest(_) => Arc::new(Absent),
    })
}

/// `seat`, with a Python file's path made absolute, so that the game can be resumed from any folder.
pub fn with_absolute_path(seat: &Seat) -> Result<Seat> {
    let Seat::Program(Program::Python(file)) = seat else { return Ok(seat.clone()) };
    ensure!(Path::new(file).is_file(), "there is no file {file}");
    let absolute = path::absolute(file)?.to_str().and_then(|path| path.parse().ok());
    Ok(absolute.unwrap_or_else(|| seat.clone()))
}
