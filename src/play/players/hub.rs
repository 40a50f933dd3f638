//! An outside engine that speaks the Hub protocol, as a player.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::player::{Player, Reply};
use crate::engine::ai::Budget;
use crate::engine::text::excerpt;
use crate::engine::{Game, GameKind, Position};
use crate::play::failure::Failure;
use crate::play::hub::{self, Message, VARIANT};
use crate::play::outside::{LazyProcess, Log, Process, Timeouts, Wait};

/// Long enough to load a tablebase, or to clear a large transposition table.
const SETUP_TIMEOUT: Duration = Duration::from_secs(30);
/// How long an engine has to give its move after `stop`.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);

pub struct HubEngine {
    command: String,
    kind: GameKind,
    timeouts: Timeouts,
    process: LazyProcess<Process>,
    log: Log,
}

impl HubEngine {
    pub fn new(command: &str, kind: GameKind, timeouts: Timeouts) -> HubEngine {
        HubEngine {
            command: command.to_owned(),
            kind,
            timeouts,
            process: LazyProcess::default(),
            log: Log::default(),
        }
    }

    fn start(&self, stop: &AtomicBool) -> Result<Process, Failure> {
        if self.kind != hub::GAME {
            return Err(Failure::UnsupportedGame(hub::GAME));
        }
        let mut process = Process::of_command(&self.command, &self.log)?;
        process.send("hub".to_owned());
        self.await_command(&mut process, "wait", Wait::at_most(SETUP_TIMEOUT, stop))?;
        process.send(format!(
            "set-param name=variant value={VARIANT}\nset-param name=book value=false\ninit"
        ));
        self.await_command(&mut process, "ready", Wait::at_most(SETUP_TIMEOUT, stop))?;
        Ok(process)
    }

    /// The first line that starts with `command`. Those before it go to the log.
    fn await_command(
        &self,
        process: &mut Process,
        command: &str,
        wait: Wait,
    ) -> Result<String, Failure> {
        loop {
            let line = process.receive(wait)?;
            if Message::read(&line).command == command {
                return Ok(line);
            }
            self.log.add(&line);
            wait.check()?;
        }
    }
}

impl Player for HubEngine {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply, Failure> {
        let timeouts = self.timeouts.within(budget);
        let (&start, played) = game.recent(usize::MAX);
        let start_text = hub::write_position(&start);
        let moves = hub::write_moves(start, &played);
        let seconds = timeouts.time.as_secs_f64();
        let ask = |process: &mut Process| {
            process.send(format!(
                "pos pos={start_text} moves=\"{moves}\"\nlevel move-time={seconds}\ngo think"
            ));
            let done = match self.await_command(process, "done", timeouts.wait(stop)) {
                Err(Failure::Stopped) => {
                    process.send("stop".to_owned());
                    let unstoppable = AtomicBool::new(false);
                    self.await_command(process, "done", Wait::at_most(STOP_TIMEOUT, &unstoppable))
                        .map_err(|_| Failure::Stopped)?
                }
                other => other?,
            };
            let read = hub::read_move(
                game.position(),
                Message::read(&done).get("move").unwrap_or_default(),
            );
            read.map(Reply::from).map_err(|refusal| Failure::Answered(excerpt(&done), refusal))
        };
        self.process.with(|| self.start(stop), ask)
    }

    fn prepare(&self, _: &Position, _: u64, stop: &AtomicBool) -> Result<(), Failure> {
        let begin = |process: &mut Process| {
            process.send("new-game\nping".to_owned());
            self.await_command(process, "pong", Wait::at_most(SETUP_TIMEOUT, stop)).map(drop)
        };
        self.process.with(|| self.start(stop), begin)
    }

    fn log(&self) -> Option<&Log> {
        Some(&self.log)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// An engine that gives no move until it is stopped.
    const ENGINE: &str = "while read line; do case $line in hub) echo wait;; init) echo ready;; ping) echo pong;; stop) echo done move=11-15;; esac; done";

    #[test]
    fn an_outside_engine_can_be_stopped() {
        let engine = HubEngine::new(&format!("sh -c '{ENGINE}'"), hub::GAME, Timeouts::AT_A_SCREEN);
        engine.prepare(&Position::start(hub::GAME), 0, &AtomicBool::new(false)).unwrap();
        let game = Game::new(Position::start(hub::GAME));
        let reply = engine.choose(&game, Budget::Usual, &AtomicBool::new(true)).unwrap();
        assert_eq!(reply.chosen.to_string(), "11-15");
    }
}
