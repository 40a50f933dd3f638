//! `overleap hub`: plays American checkers for a Hub client. Input is read even during a search,
//! and a search that is asked for during another waits its turn.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::tablebase;
use crate::engine::ai::{Budget, Engine, Level, Seed, Style, USUAL_TIME, analyse, choose_move};
use crate::engine::search::{Analysis, Limits, Search, SearchOptions, TranspositionTable, Value};
use crate::engine::sets::Evaluation;
use crate::engine::text::excerpt;
use crate::engine::{Game, Move, Position, TimeControl};
use crate::play::fresh_seed;
use crate::play::hub::{self, GAME, Message, VARIANT};
use crate::play::workers::{Job, Workers};
use crate::words;

/// How long searches may go on once the input has ended.
const END_OF_INPUT_GRACE: Duration = Duration::from_millis(1500);
const MAX_THREADS: usize = 64;
/// Longer than any game, and short enough to add to a clock.
const MAX_SECONDS: f64 = 1e9;

struct Server {
    /// `None` after a bad position, so that no move is given for the wrong one.
    game: Option<Game>,
    level: Level,
    threads: usize,
    varies_opening: bool,
    /// From the last `level` lines.
    budget: Budget,
    /// The `level` lines since the last `go`, the latest first. They add up.
    limits: String,
    engine: Engine,
    search: Option<RunningSearch>,
    waiting: VecDeque<Request>,
    workers: Workers,
}

struct RunningSearch {
    job: Job<()>,
    mode: Mode,
    is_endless: bool,
    /// Set when pondering turns into thinking.
    deadline: Option<Instant>,
}

enum Event {
    Line(String),
    EndOfInput,
    /// A search may have ended.
    Wake,
}

/// Reads standard input on a thread. It is never joined, since nothing can interrupt its read.
fn listen(events: Sender<Event>) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            events.send(Event::Line(String::from_utf8_lossy(&line).into_owned())).ok();
        }
        events.send(Event::EndOfInput).ok();
    })?;
    Ok(())
}

pub fn serve() -> Result<()> {
    let (sender, events) = mpsc::channel();
    listen(sender.clone())?;
    let mut server = Server {
        game: Some(Game::recorded(Position::start(GAME))),
        level: Level::MASTER,
        threads: 1,
        varies_opening: true,
        budget: Budget::Usual,
        limits: String::new(),
        engine: tablebase::users_engine(),
        search: None,
        waiting: VecDeque::new(),
        workers: Workers::new(Arc::new(move || drop(sender.send(Event::Wake)))),
    };
    let outcome = server.take_events(&events);
    server.stop_searches();
    outcome
}

fn identify() -> io::Result<()> {
    let levels: Vec<String> = Level::all().map(|level| level.to_string()).collect();
    send(&format!("id name=Overleap version={}", env!("CARGO_PKG_VERSION")))?;
    send(&format!("param name=variant value={VARIANT} type=enum values=\"{VARIANT}\""))?;
    send(&format!("param name=threads value=1 type=int min=1 max={MAX_THREADS}"))?;
    send("param name=book value=true type=bool")?;
    send(&format!("param name=level value=master type=enum values=\"{}\"", levels.join(" ")))?;
    send("wait")
}

fn read_game(message: &Message) -> Result<Game> {
    let start = match message.get("pos") {
        Some(text) => hub::read_position(text)
            .context("a position is W or B and 32 squares, each e, w, W, b or B")?
            .map_err(|error| anyhow!(words::position_error(&error)))?,
        None => Position::start(GAME),
    };
    let mut game = Game::recorded(start);
    for text in message.get("moves").unwrap_or_default().split_whitespace() {
        let legal = hub::read_move(game.position(), text).map_err(|refusal| {
            anyhow!("illegal move {}: {}", excerpt(text), words::moves::refusal(&refusal))
        })?;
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
    let has_no_limit = budget == Budget::ENDLESS && !message.has("infinite");
    Ok(if has_no_limit { Budget::Usual } else { budget })
}

impl Server {
    fn take_events(&mut self, events: &Receiver<Event>) -> Result<()> {
        let mut closing_time = None;
        while closing_time.is_none_or(|closing| self.search.is_some() && Instant::now() < closing) {
            let deadline = self.search.as_ref().and_then(|search| search.deadline);
            let due = deadline.into_iter().chain(closing_time).min();
            match events.recv_timeout(
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now())),
            ) {
                Ok(Event::Line(line)) => {
                    let message = Message::read(&line);
                    if message.command == "quit" {
                        break;
                    } else if let Err(error) = self.handle_message(&message, &line) {
                        send(&format!(
                            "error message=\"{}\"",
                            format!("{error:#}").replace('"', "'")
                        ))?;
                    }
                }
                Ok(Event::EndOfInput) => closing_time = Some(Instant::now() + END_OF_INPUT_GRACE),
                Ok(Event::Wake) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.poll_searches();
            tablebase::warn_of_unusable(&self.engine);
        }
        Ok(())
    }

    fn handle_message(&mut self, message: &Message, line: &str) -> Result<()> {
        match message.command {
            "hub" => identify()?,
            "init" => send("ready")?,
            "ping" => send("pong")?,
            "new-game" => {
                self.engine = self.engine.with_empty_tt(TranspositionTable::USUAL_KILOBYTES)
            }
            "set-param" => {
                let [name, value] =
                    ["name", "value"].map(|key| message.get(key).unwrap_or_default());
                self.set(name, value)?;
            }
            "pos" => {
                self.game = None;
                self.game = Some(read_game(message)?);
            }
            "level" => {
                let limits = format!("{line} {}", self.limits);
                self.budget = read_budget(&Message::read(&limits))?;
                self.limits = limits;
            }
            "go" if message.has("analyze") => self.go(Mode::Analyse)?,
            "go" if message.has("ponder") => self.go(Mode::Ponder)?,
            "go" => self.go(Mode::Think)?,
            "stop" => self.stop_searches(),
            "ponder-hit" => self.start_clock(),
            // The protocol has unknown commands ignored, so that it can grow.
            _ => {}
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

    /// The budget without its time, for searches that only the client ends.
    fn untimed(&self) -> Budget {
        match self.budget {
            Budget::FirstOf { depth, nodes, .. } => Budget::FirstOf { time: None, depth, nodes },
            _ => Budget::ENDLESS,
        }
    }

    fn go(&mut self, mode: Mode) -> Result<()> {
        self.limits.clear();
        let Some(game) = self.game.clone() else {
            send("error message=\"there is no valid position\"")?;
            return Ok(send("done")?);
        };
        let seed = Seed::Free(if self.varies_opening { fresh_seed() } else { 0 });
        self.waiting.push_back(Request {
            game,
            mode,
            budget: if mode == Mode::Think { self.budget } else { self.untimed() },
            style: Style {
                varies_opening: self.varies_opening,
                ..Style::of(self.level, GAME, seed)
            },
            threads: self.threads,
            engine: self.engine.clone(),
        });
        Ok(())
    }

    /// Pondering goes on as thinking, with all the time that a move is allowed.
    fn start_clock(&mut self) {
        let time = if self.budget == Budget::Usual { Some(USUAL_TIME) } else { self.budget.time() };
        if let Some(request) =
            self.waiting.back_mut().filter(|request| request.mode == Mode::Ponder)
        {
            (request.mode, request.budget) = (Mode::Think, self.budget);
        } else if let Some(search) =
            self.search.as_mut().filter(|search| search.mode == Mode::Ponder)
        {
            search.mode = Mode::Think;
            search.deadline = time.map(|time| Instant::now() + time);
            search.is_endless &= time.is_none();
        }
    }

    /// Starts the next search once the last has ended. One that would never end is cut short for it.
    fn poll_searches(&mut self) {
        self.search.take_if(|search| search.job.wait(Duration::ZERO));
        if self.search.is_none()
            && let Some(request) = self.waiting.pop_front()
        {
            let (mode, is_endless) = (request.mode, request.budget == Budget::ENDLESS);
            let job = self.workers.spawn(move |stop| request.run(stop));
            self.search = Some(RunningSearch { job, mode, is_endless, deadline: None });
        }
        if let Some(search) = &mut self.search {
            let is_overdue =
                search.deadline.take_if(|deadline| Instant::now() >= *deadline).is_some();
            if is_overdue || (search.is_endless && !self.waiting.is_empty()) {
                search.job.request_stop();
            }
        }
    }

    /// Ends the running search and all that are waiting. Each gives its best move so far.
    fn stop_searches(&mut self) {
        self.poll_searches();
        while let Some(search) = &mut self.search {
            search.job.request_stop();
            search.job.wait(Duration::MAX);
            self.poll_searches();
        }
    }
}

fn send(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Think,
    /// Searches until the client says whether the move that it guessed was played.
    Ponder,
    Analyse,
}

/// All that the client had set when it said `go`.
struct Request {
    game: Game,
    mode: Mode,
    budget: Budget,
    style: Style,
    threads: usize,
    engine: Engine,
}

/// Hub's score, in men. From 90 up is a proved win, with a hundredth off for each ply to it.
fn score(value: Value) -> f64 {
    let proved = |plies: u16| 100.0 - f64::from(plies.min(999)) / 100.0;
    match value {
        Value::Win(plies) => proved(plies),
        Value::Loss(plies) => -proved(plies),
        Value::EventualWin(_) => proved(u16::MAX),
        Value::EventualLoss(_) => -proved(u16::MAX),
        Value::Draw | Value::Estimate(_) => f64::from(value.score()) / 100.0,
    }
}

fn info(depth: i32, value: Value, nodes: u64) -> String {
    format!("info depth={depth} score={:.2} nodes={nodes}", score(value))
}

impl Request {
    /// Always ends by sending `done`.
    fn run(&self, stop: &AtomicBool) {
        let best = if self.mode == Mode::Analyse { self.analyse(stop) } else { self.choose(stop) };
        let answer =
            best.map(|best| format!(" move={}", hub::write_move(self.game.position(), best)));
        send(&format!("done{}", answer.unwrap_or_default())).ok();
    }

    fn choose(&self, stop: &AtomicBool) -> Option<Move> {
        let style = self.style.with_threads(self.threads);
        let choice = choose_move(&self.game, &style, self.budget, &self.engine, stop);
        send(&info(choice.depth, choice.value, choice.nodes)).ok();
        choice.chosen
    }

    /// Searches at full strength, and sends a line for each depth.
    fn analyse(&self, stop: &AtomicBool) -> Option<Move> {
        let limits = Limits { threads: self.threads, ..self.budget.limits() };
        let search = Search { limits, options: SearchOptions::BEST, tt: &self.engine.tt, stop };
        let mut last_reported = None;
        let mut report = |analysis: &Analysis| {
            let Some(best) = analysis.best() else { return };
            if last_reported.replace((analysis.depth, best.first()))
                != Some((analysis.depth, best.first()))
            {
                let line = hub::write_moves(*self.game.position(), &best.moves);
                send(&format!(
                    "{} pv=\"{line}\"",
                    info(analysis.depth, best.value, analysis.nodes)
                ))
                .ok();
            }
        };
        let last =
            analyse(&self.game, &search, Evaluation::Nnue, &self.engine.eval_data, &mut report);
        report(&last);
        Some(last.best()?.first())
    }
}
