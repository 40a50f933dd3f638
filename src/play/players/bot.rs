//! A player in any language: it is sent a line of JSON for each turn, and answers with its move.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::player::{Player, Reply};
use crate::engine::ai::Budget;
use crate::engine::text::excerpt;
use crate::engine::{Game, Move, Position};
use crate::play::failure::Failure;
use crate::play::outside::{LazyProcess, Log, Process, Timeouts};

pub struct Bot {
    command: String,
    timeouts: Timeouts,
    process: LazyProcess<Process>,
    log: Log,
}

#[derive(Serialize)]
struct Turn {
    game: String,
    position: String,
    legal: Vec<String>,
    start: String,
    moves: Vec<String>,
    time_ms: u128,
}

impl Bot {
    pub fn new(command: &str, timeouts: Timeouts) -> Bot {
        Bot {
            command: command.to_owned(),
            timeouts,
            process: LazyProcess::default(),
            log: Log::default(),
        }
    }

    fn start(&self) -> Result<Process, Failure> {
        Process::of_command(&self.command, &self.log)
    }
}

impl Player for Bot {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure> {
        let timeouts = self.timeouts.within(budget);
        let texts = |moves: Vec<Move>| moves.iter().map(Move::to_string).collect();
        let (start, moves) = game.recent(usize::MAX);
        let turn = Turn {
            game: game.kind().to_string(),
            position: game.position().to_string(),
            legal: texts(game.legal_moves()),
            start: start.to_string(),
            moves: texts(moves),
            time_ms: timeouts.time.as_millis(),
        };
        let ask = |process: &mut Process| {
            process.send(serde_json::to_string(&turn).expect("a turn is plain data"));
            process.await_reading(stop)?;
            let answer = process.receive(timeouts.wait(stop)).map_err(|failure| match failure {
                Failure::TooSlow(limit) => Failure::Silent(limit),
                other => other,
            })?;
            let read = game.position().read_move(&answer);
            read.map(Reply::from).map_err(|refusal| Failure::Answered(excerpt(&answer), refusal))
        };
        self.process.with(|| self.start(), ask)
    }

    fn prepare(&self, _: &Position, _: u64, _: &AtomicBool) -> Result<(), Failure> {
        self.process.with(|| self.start(), |_| Ok(()))
    }

    fn log(&self) -> Option<&Log> {
        Some(&self.log)
    }
}
