//! Plays American checkers for another program, over the Hub protocol.

pub mod protocol;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use protocol::Message;

use crate::legacy::engine::ai::{Level, Memory, Request, choose_move};
use crate::legacy::engine::text::excerpt;
use crate::legacy::engine::{Game, GameKind, Position, TimeControl};
use crate::legacy::play::fresh_seed;

const MAX_THREADS: usize = 64;

struct Server {
    /// `None` after a bad position, so that no move is given for the wrong one.
    game: Option<Game>,
    level: Level,
    threads: usize,
    varies_opening: bool,
    /// The last `level` line's limits.
    time: Option<Duration>,
    depth: Option<i32>,
    nodes: Option<u64>,
    memory: Arc<Memory>,
    search: Option<Thinking>,
}

struct Thinking {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
    is_endless: bool,
}

fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub fn serve() -> Result<()> {
    let mut server = Server {
        game: Some(Game::recorded(Position::start(GameKind::American))),
        level: Level::Master,
        threads: 1,
        varies_opening: true,
        time: None,
        depth: None,
        nodes: None,
        memory: Arc::default(),
        search: None,
    };
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let message = Message::read(&line);
        if message.command == "quit" {
            server.finish(true);
            break;
        }
        if let Err(error) = server.obey(&message) {
            say(&format!("error message=\"{}\"", format!("{error:#}").replace('"', "'")))?;
        }
    }
    server.finish(false);
    Ok(())
}

impl Server {
    fn obey(&mut self, message: &Message) -> Result<()> {
        match message.command {
            "" => {}
            "hub" => {
                say(&format!("id name=Overleap version={}", env!("CARGO_PKG_VERSION")))?;
                say("param name=variant value=english type=enum values=\"english\"")?;
                say(&format!("param name=threads value=1 type=int min=1 max={MAX_THREADS}"))?;
                say("param name=book value=true type=bool")?;
                say(&format!(
                    "param name=level value=master type=enum values=\"{}\"",
                    Level::ALL.map(Level::name).join(" ")
                ))?;
                say("wait")?;
            }
            "init" => say("ready")?,
            "ping" => say("pong")?,
            "new-game" => self.memory = Arc::default(),
            "set-param" => self.set(
                message.get("name").unwrap_or_default(),
                message.get("value").unwrap_or_default(),
            )?,
            "pos" => {
                self.game = None;
                let start = message
                    .get("pos")
                    .map_or(Ok(Position::start(GameKind::American)), protocol::read_position)?;
                let mut game = Game::recorded(start);
                for text in message.get("moves").unwrap_or_default().split_whitespace() {
                    game.play(protocol::read_move(game.position(), text)?)?;
                }
                self.game = Some(game);
            }
            "level" => self.limit(message)?,
            "go" => self.think(message.get("ponder").or(message.get("analyze")).is_some())?,
            "stop" | "ponder-hit" => self.finish(true),
            other => bail!("unknown command {}", excerpt(other)),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "variant" => ensure!(value == "english", "the only variant is english"),
            "threads" => {
                let threads =
                    value.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
                self.threads =
                    threads.with_context(|| format!("threads is from 1 to {MAX_THREADS}"))?;
            }
            "book" => {
                self.varies_opening =
                    value.to_lowercase().parse().ok().context("book is true or false")?
            }
            "level" => self.level = value.parse()?,
            // Clients send other engines' parameters too.
            _ => {}
        }
        Ok(())
    }

    fn limit(&mut self, message: &Message) -> Result<()> {
        let seconds = |key| {
            Ok::<_, anyhow::Error>(message.number::<f64>(key)?.map(|seconds| {
                Duration::try_from_secs_f64(seconds.clamp(0.0, 1e9)).unwrap_or_default()
            }))
        };
        let (increment, moves) = (
            seconds("inc")?.unwrap_or_default(),
            message.number("moves")?.filter(|&moves| moves > 0),
        );
        // Hub's clock is read before the increment for this move is added.
        let from_clock =
            seconds("time")?.map(|left| TimeControl::budget(left + increment, increment, moves));
        self.time = seconds("move-time")?.into_iter().chain(from_clock).min();
        self.depth = message.number("depth")?;
        self.nodes = message.number("nodes")?.or(message.get("infinite").map(|_| u64::MAX));
        Ok(())
    }

    fn think(&mut self, until_stopped: bool) -> Result<()> {
        self.finish(false);
        let Some(game) = self.game.clone() else {
            say("error message=\"there is no valid position\"")?;
            return Ok(say("done")?);
        };
        let request = Request {
            time: self.time.filter(|_| !until_stopped),
            depth: self.depth,
            nodes: if until_stopped { Some(u64::MAX) } else { self.nodes },
            threads: Some(self.threads),
            varies_opening: self.varies_opening,
            ..Request::new(
                GameKind::American,
                self.level,
                if self.varies_opening { fresh_seed() } else { 0 },
            )
        };
        let (stop, memory) = (Arc::new(AtomicBool::new(false)), self.memory.clone());
        let flag = stop.clone();
        let thread = thread::spawn(move || {
            let choice = choose_move(&game, &request, &memory, &flag);
            let score = f64::from(choice.value.score()) / 100.0;
            let answer = choice
                .chosen
                .map(|legal| format!(" move={}", protocol::write_move(game.position(), legal)));
            say(&format!(
                "info depth={} score={score:.2} nodes={}\ndone{}",
                choice.depth,
                choice.nodes,
                answer.unwrap_or_default()
            ))
            .ok();
        });
        self.search = Some(Thinking { stop, thread, is_endless: request.nodes == Some(u64::MAX) });
        Ok(())
    }

    /// Waits for the search's answer, cutting it short if asked to or if it would never end.
    fn finish(&mut self, at_once: bool) {
        if let Some(search) = self.search.take() {
            search.stop.store(at_once || search.is_endless, Relaxed);
            search.thread.join().ok();
        }
    }
}
