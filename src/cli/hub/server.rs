//! Answers a Hub client.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::protocol::{self, GAME, Message, VARIANT};
use crate::engine::ai::{Brain, Budget, Level, Seed, Style, choose_move};
use crate::engine::search::TranspositionTable;
use crate::engine::text::excerpt;
use crate::engine::{Game, Position, TimeControl};
use crate::play::fresh_seed;
use crate::play::workers::{Job, Workers};
use crate::words;

const MAX_THREADS: usize = 64;
/// Longer than any game, and short enough to add to a clock.
const MAX_SECONDS: f64 = 1e9;

struct Server {
    /// `None` after a bad position, so that no move is given for the wrong one.
    game: Option<Game>,
    level: Level,
    threads: usize,
    varies_opening: bool,
    /// From the last `level` line.
    budget: Budget,
    brain: Brain,
    search: Option<RunningSearch>,
    workers: Workers,
}

struct RunningSearch {
    job: Job<()>,
    is_endless: bool,
}

fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

pub fn serve() -> Result<()> {
    let mut server = Server {
        game: Some(Game::recorded(Position::start(GAME))),
        level: Level::Master,
        threads: 1,
        varies_opening: true,
        budget: Budget::Usual,
        brain: Brain::default(),
        search: None,
        workers: Workers::new(Arc::new(|| {})),
    };
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let message = Message::read(&line);
        if message.command == "quit" {
            server.stop_search();
            break;
        }
        if let Err(error) = server.obey(&message) {
            say(&format!("error message=\"{}\"", format!("{error:#}").replace('"', "'")))?;
        }
    }
    server.await_search();
    Ok(())
}

fn introduce() -> io::Result<()> {
    let levels: Vec<String> = Level::ALL.iter().map(Level::to_string).collect();
    say(&format!("id name=Overleap version={}", env!("CARGO_PKG_VERSION")))?;
    say(&format!("param name=variant value={VARIANT} type=enum values=\"{VARIANT}\""))?;
    say(&format!("param name=threads value=1 type=int min=1 max={MAX_THREADS}"))?;
    say("param name=book value=true type=bool")?;
    say(&format!("param name=level value=master type=enum values=\"{}\"", levels.join(" ")))?;
    say("wait")
}

fn read_game(message: &Message) -> Result<Game> {
    let start = match message.get("pos") {
        Some(text) => protocol::read_position(text)?,
        None => Position::start(GAME),
    };
    let mut game = Game::recorded(start);
    for text in message.get("moves").unwrap_or_default().split_whitespace() {
        let legal = protocol::read_move(game.position(), text)?;
        game.play(legal).map_err(|refusal| anyhow!(words::moves::refusal(&refusal)))?;
    }
    Ok(game)
}

fn read_budget(message: &Message) -> Result<Budget> {
    let seconds = |key| -> Result<Option<Duration>> {
        let Some(seconds) = message.number::<f64>(key)? else { return Ok(None) };
        Ok(Some(Duration::try_from_secs_f64(seconds.clamp(0.0, MAX_SECONDS)).unwrap_or_default()))
    };
    let increment = seconds("inc")?.unwrap_or_default();
    let moves = message.number("moves")?.filter(|&moves| moves > 0);
    // Hub's clock is read before the increment for this move is added.
    let from_clock =
        seconds("time")?.map(|left| TimeControl::allowance(left + increment, increment, moves));
    let time = seconds("move-time")?.into_iter().chain(from_clock).min();
    let budget =
        Budget::FirstOf { time, depth: message.number("depth")?, nodes: message.number("nodes")? };
    let is_unsaid = budget == Budget::ENDLESS && !message.has("infinite");
    Ok(if is_unsaid { Budget::Usual } else { budget })
}

impl Server {
    fn obey(&mut self, message: &Message) -> Result<()> {
        match message.command {
            "" => {}
            "hub" => introduce()?,
            "init" => say("ready")?,
            "ping" => say("pong")?,
            "new-game" => self.brain = self.brain.afresh(TranspositionTable::USUAL_KILOBYTES),
            "set-param" => {
                let [name, value] =
                    ["name", "value"].map(|key| message.get(key).unwrap_or_default());
                self.set(name, value)?;
            }
            "pos" => {
                self.game = None;
                self.game = Some(read_game(message)?);
            }
            "level" => self.budget = read_budget(message)?,
            "go" => self.think(message.has("ponder") || message.has("analyze"))?,
            "stop" | "ponder-hit" => self.stop_search(),
            other => bail!("unknown command {}", excerpt(other)),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "variant" => ensure!(value == VARIANT, "the only variant is {VARIANT}"),
            "threads" => {
                let threads =
                    value.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
                self.threads =
                    threads.with_context(|| format!("threads is from 1 to {MAX_THREADS}"))?;
            }
            "book" => {
                self.varies_opening =
                    value.to_lowercase().parse().ok().context("book is true or false")?;
            }
            "level" => {
                self.level =
                    value.trim().parse().ok().with_context(words::players::unknown_level)?
            }
            // Clients send other engines' parameters too.
            _ => {}
        }
        Ok(())
    }

    /// Only a limit on the depth still holds.
    fn until_stopped(&self) -> Budget {
        match self.budget {
            Budget::FirstOf { depth, .. } => Budget::FirstOf { time: None, depth, nodes: None },
            _ => Budget::ENDLESS,
        }
    }

    fn think(&mut self, is_until_stopped: bool) -> Result<()> {
        let budget = if is_until_stopped { self.until_stopped() } else { self.budget };
        self.await_search();
        let Some(game) = self.game.clone() else {
            say("error message=\"there is no valid position\"")?;
            return Ok(say("done")?);
        };
        let seed = Seed::Free(if self.varies_opening { fresh_seed() } else { 0 });
        let style =
            Style { varies_opening: self.varies_opening, ..Style::of(self.level, GAME, seed) };
        let style = style.with_threads(Some(self.threads));
        let brain = self.brain.clone();
        let job = self.workers.spawn(move |stop| {
            let choice = choose_move(&game, &style, budget, &brain, stop);
            let score = f64::from(choice.value.score()) / 100.0;
            let mut lines = format!(
                "info depth={} score={score:.2} nodes={}\ndone",
                choice.depth, choice.nodes
            );
            if let Some(chosen) = choice.chosen {
                lines += &format!(" move={}", protocol::write_move(game.position(), chosen));
            }
            say(&lines).ok();
        });
        self.search =
            Some(RunningSearch { job, is_endless: is_until_stopped || budget == Budget::ENDLESS });
        Ok(())
    }

    fn stop_search(&mut self) {
        if let Some(search) = &self.search {
            search.job.hurry();
        }
        self.await_search();
    }

    /// Waits for the search's answer, cutting it short if it would never end.
    fn await_search(&mut self) {
        if let Some(mut search) = self.search.take() {
            if search.is_endless {
                search.job.hurry();
            }
            search.job.wait(Duration::MAX);
        }
    }
}
