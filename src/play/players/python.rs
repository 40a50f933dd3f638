//! A Python file with a `choose_move`, as a player.

use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use serde_json::json;

use super::player::{Player, Reply};
use crate::engine::ai::Budget;
use crate::engine::{Game, Position};
use crate::play::failure::{BoardMismatch, Failure};
use crate::play::outside::{LazyProcess, Log, Timeouts};
use crate::play::python::{
    CHOOSE_MOVE, Call, CutShort, Host, Keep, LOAD_TIMEOUT, OwnBoard, values,
};

pub struct PythonFile {
    path: String,
    timeouts: Timeouts,
    loaded: LazyProcess<(Host, OwnBoard)>,
    log: Log,
    mismatch: Mutex<Option<BoardMismatch>>,
    cut_short: Mutex<Option<CutShort>>,
}

impl PythonFile {
    pub fn new(path: &str, timeouts: Timeouts) -> PythonFile {
        PythonFile {
            path: path.to_owned(),
            timeouts,
            loaded: LazyProcess::default(),
            log: Log::default(),
            mismatch: Mutex::default(),
            cut_short: Mutex::default(),
        }
    }

    fn load(&self, stop: &AtomicBool) -> Result<(Host, OwnBoard), Failure> {
        let host = Host::load(&self.path, &self.log, self.timeouts.loading(LOAD_TIMEOUT, stop))?;
        self.cut_short.lock().clone_from(&host.cut_short);
        if host.has(CHOOSE_MOVE) {
            Ok((host, OwnBoard::default()))
        } else {
            Err(Failure::NoChooseMove)
        }
    }
}

impl Player for PythonFile {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure> {
        let timeouts = self.timeouts.within(budget);
        let ask = |(host, board): &mut (Host, OwnBoard)| {
            let wait = timeouts.wait(stop);
            let lent = board.lend(host, game, wait);
            if let Some(mismatch) = board.take_mismatch() {
                *self.mismatch.lock() = Some(mismatch);
            }
            values::choose(host, lent?, game.position(), wait).map(Reply::from)
        };
        self.loaded.with(|| self.load(stop), ask)
    }

    /// Also seeds Python's `random`, so that a seeded game repeats.
    fn prepare(&self, start: &Position, seed: u64, stop: &AtomicBool) -> Result<(), Failure> {
        let seed_random = |(host, _): &mut (Host, OwnBoard)| {
            OwnBoard::check_start(host, start)?;
            let seed = Call::new(":seed", [json!(seed)], Keep::Nothing);
            host.call(&seed, self.timeouts.loading(LOAD_TIMEOUT, stop)).map(drop)
        };
        self.loaded.with(|| self.load(stop), seed_random)
    }

    fn log(&self) -> Option<&Log> {
        Some(&self.log)
    }

    fn take_cut_short(&self) -> Option<CutShort> {
        self.cut_short.lock().take()
    }

    fn take_mismatch(&self) -> Option<BoardMismatch> {
        self.mismatch.lock().take()
    }
}
