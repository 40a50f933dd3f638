//! A player who is a Python file with a `choose_move`, just as its author wrote it.

use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use serde_json::json;

use super::player::{Player, Reply};
use crate::engine::ai::Budget;
use crate::engine::{Game, Position};
use crate::play::failure::{Drift, Failure};
use crate::play::outside::{Allowance, Log, Standby};
use crate::play::python::{CHOOSE_MOVE, Host, Keep, LOADING, OwnBoard, forms};

pub struct PythonFile {
    path: String,
    allowance: Allowance,
    loaded: Standby<(Host, OwnBoard)>,
    log: Log,
    drift: Mutex<Option<Drift>>,
}

impl PythonFile {
    pub fn new(path: &str, allowance: Allowance) -> PythonFile {
        PythonFile {
            path: path.to_owned(),
            allowance,
            loaded: Standby::default(),
            log: Log::default(),
            drift: Mutex::default(),
        }
    }

    fn load(&self, stop: &AtomicBool) -> Result<(Host, OwnBoard), Failure> {
        let host = Host::load(&self.path, &self.log, self.allowance.loading(LOADING, stop))?;
        if host.has(CHOOSE_MOVE) {
            Ok((host, OwnBoard::default()))
        } else {
            Err(Failure::NoChooser)
        }
    }
}

impl Player for PythonFile {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure> {
        let allowance = self.allowance.within(budget);
        let ask = |(host, board): &mut (Host, OwnBoard)| {
            let wait = allowance.wait(stop);
            let lent = board.lend(host, game, wait);
            if let Some(drift) = board.take_drift() {
                *self.drift.lock() = Some(drift);
            }
            forms::choose(host, lent?, game.position(), wait).map(Reply::from)
        };
        self.loaded.with(|| self.load(stop), ask)
    }

    /// A file that uses `random` repeats with the seed too.
    fn prepare(&self, start: &Position, seed: u64, stop: &AtomicBool) -> Result<(), Failure> {
        let sow = |(host, _): &mut (Host, OwnBoard)| {
            OwnBoard::check_start(host, start)?;
            host.call(":seed", &[json!(seed)], Keep::Nothing, self.allowance.loading(LOADING, stop))
                .map(drop)
        };
        self.loaded.with(|| self.load(stop), sow)
    }

    fn log(&self) -> Option<&Log> {
        Some(&self.log)
    }

    fn take_drift(&self) -> Option<Drift> {
        self.drift.lock().take()
    }
}
