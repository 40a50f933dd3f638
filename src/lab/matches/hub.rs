//! A player who is another program, spoken to over Hub.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use crate::engine::ai::Budget;
use crate::engine::{Game, Piece, Position};
use crate::play::hub::{self as protocol, Message, VARIANT, write_position};
use crate::play::players::{Player, Reply};

pub struct HubEngine {
    process: Mutex<Process>,
    /// For a move, unless the table gives another time.
    time: Duration,
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl HubEngine {
    pub fn start(command: &str, time: Duration) -> Result<HubEngine> {
        let words = shlex::split(command).context("a quote is never closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = child.stdin.take().context("it has no input")?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        let engine = HubEngine { process: Mutex::new(Process { child, input, output }), time };
        engine.ask("hub", "wait")?;
        let settings =
            format!("set-param name=variant value={VARIANT}\nset-param name=book value=false");
        engine.ask(&format!("{settings}\ninit"), "ready")?;
        Ok(engine)
    }

    pub fn new_game(&self) -> Result<()> {
        self.ask("new-game\nping", "pong")?;
        Ok(())
    }

    fn ask(&self, lines: &str, answer: &str) -> Result<String> {
        self.ask_until_stopped(lines, answer, &AtomicBool::new(false))
    }

    /// Sends `lines`, and returns the first line back that starts with `answer`. `stop` is passed on
    /// when the engine next speaks, which most do at every depth.
    fn ask_until_stopped(&self, lines: &str, answer: &str, stop: &AtomicBool) -> Result<String> {
        let Process { input, output, .. } = &mut *self.process.lock();
        input.write_all(format!("{lines}\n").as_bytes())?;
        let mut is_told_to_stop = false;
        for line in output.lines().map_while(Result::ok) {
            if Message::read(&line).command == answer {
                return Ok(line);
            }
            if stop.load(Relaxed) && !is_told_to_stop {
                input.write_all(b"stop\n")?;
                is_told_to_stop = true;
            }
        }
        bail!("the engine ended without saying {answer}")
    }
}

impl Player for HubEngine {
    fn choose(&self, game: &Game, budget: Budget, stop: &AtomicBool) -> Result<Reply> {
        let start = write_position(game.start());
        let moves: Vec<String> =
            game.turns().map(|turn| protocol::write_move(turn.before, turn.played)).collect();
        let moves = moves.join(" ");
        let seconds = budget.time().unwrap_or(self.time).as_secs_f64();
        let request =
            format!("pos pos={start} moves=\"{moves}\"\nlevel move-time={seconds}\ngo think");
        let answer = self.ask_until_stopped(&request, "done", stop)?;
        let text = Message::read(&answer).get("move").context("it said done without a move")?;
        Ok(Reply {
            chosen: protocol::read_move(game.position(), text).ok().context("illegal move")?,
            wins_in: None,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::engine::GameKind;

    /// It thinks until it is stopped, and gives up if it hears nothing for half a minute.
    const ENGINE: &str = "while read -t 30 line; do case $line in
        hub) echo wait;; init) echo ready;; go*) echo info depth=1;; stop) echo done move=11-15;;
    esac; done";

    #[test]
    fn an_outside_engine_can_be_stopped() {
        let engine =
            HubEngine::start(&format!("bash -c '{ENGINE}'"), Duration::from_secs(600)).unwrap();
        let game = Game::new(Position::start(GameKind::American));
        let reply = engine.choose(&game, Budget::Usual, &AtomicBool::new(true)).unwrap();
        assert_eq!(reply.chosen.to_string(), "11-15");
    }
}
