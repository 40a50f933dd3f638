//! Running other people's programs, which may hang, flood, exit or start programs of their own.
//! Nothing that one does can block us or fill our memory.

mod stopwatch;
mod system;

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::failure::Failure;
use crate::engine::ai::{Budget, USUAL_TIME};
use crate::engine::text::sanitized;
use stopwatch::noting_suspension;
use system::{InputProbe, ProcessGroup, read_command};

pub use stopwatch::Stopwatch;

/// How long a program is given for a move.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// The time that a program is told it has for a move.
    pub time: Duration,
    /// How much longer it is waited for. With `None`, until it is stopped.
    pub grace: Option<Duration>,
}

impl Timeouts {
    /// No limit: keys still work while a program thinks, so the person can stop it.
    pub const AT_A_SCREEN: Timeouts = Timeouts { time: USUAL_TIME, grace: None };
    /// Plain mode blocks while a program thinks, so it needs a limit.
    pub const IN_PLAIN_MODE: Timeouts =
        Timeouts { time: USUAL_TIME, grace: Some(Duration::from_secs(9)) };

    pub fn in_a_match(time: Duration) -> Timeouts {
        Timeouts { time, grace: Some(Duration::from_secs(1)) }
    }

    /// The same grace, with the time of `budget` if it has one.
    pub fn within(self, budget: Budget) -> Timeouts {
        Timeouts { time: budget.time().unwrap_or(self.time), ..self }
    }

    /// The wait for a move that starts now.
    pub fn wait(self, stop: &AtomicBool) -> Wait<'_> {
        Wait {
            started: Stopwatch::start(),
            limit: self.grace.map(|grace| self.time.saturating_add(grace)),
            stop,
        }
    }

    /// The wait for starting up: `limit`, or no limit if moves have none.
    pub fn loading(self, limit: Duration, stop: &AtomicBool) -> Wait<'_> {
        Wait { started: Stopwatch::start(), limit: self.grace.map(|_| limit), stop }
    }
}

/// A deadline and a stop flag. One wait may span several answers.
#[derive(Clone, Copy)]
pub struct Wait<'a> {
    started: Stopwatch,
    limit: Option<Duration>,
    stop: &'a AtomicBool,
}

impl<'a> Wait<'a> {
    pub fn at_most(limit: Duration, stop: &'a AtomicBool) -> Wait<'a> {
        Wait { started: Stopwatch::start(), limit: Some(limit), stop }
    }

    /// Fails once the deadline has passed or the stop flag is set.
    pub fn check(self) -> Result<(), Failure> {
        match self.limit {
            _ if self.stop.load(Relaxed) => Err(Failure::Stopped),
            Some(limit) if self.started.elapsed() > limit => Err(Failure::TooSlow(limit)),
            _ => Ok(()),
        }
    }
}

const MOST_LOG_LINES: usize = 500;
const LONGEST_LOG_LINE: usize = 400;
const TAB: &str = "    ";

/// The last lines that a program has printed. Clones share the lines.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<String>>>);

impl Log {
    pub fn add(&self, line: &str) {
        let start: String = line.chars().take(LONGEST_LOG_LINE).collect();
        let line = sanitized(strip_ansi_escapes::strip_str(start.replace('\t', TAB)).trim_end());
        let mut lines = self.0.lock();
        if lines.len() == MOST_LOG_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    /// Oldest first, with nothing that a terminal would obey.
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().iter().cloned().collect()
    }

    /// Like `lines`, but empties the log.
    pub fn take(&self) -> Vec<String> {
        self.0.lock().drain(..).collect()
    }
}

const LONGEST_LINE: usize = 1 << 20;
/// How many unread lines of output are buffered before the program blocks.
const BACKLOG: usize = 16;
/// How often a wait looks at its stop flag, which cannot wake it.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The most time between a program's start and its first read of its input.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(10);
/// How long to wait for a program's exit status and last lines, once it has stopped answering.
const EXIT_GRACE: Duration = Duration::from_millis(200);
const LAST_LINES: usize = 8;

/// A program that is spoken to line by line.
///
/// Each of its three streams has a thread, which ends when the stream closes. The threads are not
/// joined, since a program that has left the process group could keep a stream open.
pub struct Process {
    process_group: ProcessGroup,
    /// `None` once the program's input has been closed.
    input: Option<Sender<String>>,
    /// Shows whether it has begun to read. `None` afterwards.
    stdin_probe: Option<InputProbe>,
    output: Receiver<Result<String, Failure>>,
    /// A line that came during `await_reading`.
    early_answer: Option<String>,
    /// Carries nothing, and disconnects when the program's standard error closes.
    stderr_closed: Receiver<()>,
    log: Log,
}

/// Gives `take` each line, until the stream ends or `take` returns false. A very long line comes in
/// parts.
fn each_line(stream: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut reader = BufReader::new(stream);
    let mut line = Vec::new();
    while matches!(reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line), Ok(1..))
        && take(&line)
    {
        line.clear();
    }
}

fn spawn_detached(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

impl Process {
    /// `text` is split into words as the system splits a command, and run without a shell.
    pub fn of_command(text: &str, log: &Log) -> Result<Process, Failure> {
        let command =
            read_command(text).ok_or(Failure::CannotStart("a quote is never closed".to_owned()))?;
        let program = command.get_program().display().to_string();
        Process::start(command, log)
            .map_err(|error| Failure::CannotStart(format!("{program}: {error}")))
    }

    pub fn start(mut command: Command, log: &Log) -> io::Result<Process> {
        let (its_input, mut our_input) = io::pipe()?;
        command.stdin(its_input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process_group = ProcessGroup::start(&mut command)?;
        let stdout = process_group.child.stdout.take().expect("it was piped");
        let stderr = process_group.child.stderr.take().expect("it was piped");

        let (input, to_write) = mpsc::channel::<String>();
        let (probe, after_first_line) = InputProbe::new(its_input);
        spawn_detached(move || {
            let mut after_first_line = Some(after_first_line);
            for text in to_write {
                our_input.write_all((text + "\n").as_bytes()).ok();
                after_first_line.take().into_iter().for_each(|then| then(&our_input));
            }
        })?;
        let (heard, output) = mpsc::sync_channel(BACKLOG);
        spawn_detached(move || {
            each_line(stdout, |line| {
                let is_whole = line.len() < LONGEST_LINE;
                let text = is_whole.then(|| String::from_utf8_lossy(line).trim_end().to_owned());
                heard.send(text.ok_or(Failure::EndlessLine(LONGEST_LINE))).is_ok()
            });
        })?;
        let (logging, stderr_closed) = mpsc::channel();
        let shared_log = log.clone();
        spawn_detached(move || {
            each_line(stderr, |line| {
                shared_log.add(&String::from_utf8_lossy(line));
                true
            });
            drop(logging);
        })?;
        Ok(Process {
            process_group,
            input: Some(input),
            stdin_probe: Some(probe),
            output,
            early_answer: None,
            stderr_closed,
            log: log.clone(),
        })
    }

    /// Sends a line. Output that nobody asked for goes to the log first, so it is not taken for the
    /// answer.
    pub fn send(&mut self, text: String) {
        if self.stdin_probe.is_none() {
            for line in self.output.try_iter().take(BACKLOG + 1).flatten() {
                self.log.add(&line);
            }
        }
        if let Some(input) = &self.input {
            input.send(text).ok();
        }
    }

    /// Waits for a new program to start reading, so that starting up is not counted as thinking.
    pub fn await_reading(&mut self, stop: &AtomicBool) -> Result<(), Failure> {
        let Some(probe) = self.stdin_probe.take() else { return Ok(()) };
        let wait = Wait::at_most(STARTUP_TIMEOUT, stop);
        loop {
            match self.poll() {
                Ok(answer) => {
                    self.early_answer = Some(answer?);
                    return Ok(());
                }
                Err(RecvTimeoutError::Timeout)
                    if probe.has_unread_input() && !self.has_exited() =>
                {
                    wait.check()?
                }
                Err(_) => return Ok(()),
            }
        }
    }

    fn poll(&self) -> Result<Result<String, Failure>, RecvTimeoutError> {
        noting_suspension(|| self.output.recv_timeout(POLL_INTERVAL))
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.process_group.child.try_wait(), Ok(None))
    }

    /// The next line that is not blank.
    pub fn receive(&mut self, wait: Wait) -> Result<String, Failure> {
        self.stdin_probe = None;
        let mut exited_at: Option<Instant> = None;
        loop {
            match self.early_answer.take().map_or_else(|| self.poll(), |line| Ok(Ok(line))) {
                Ok(Ok(line)) if line.trim().is_empty() => {}
                Ok(line) => return line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_failure()),
                // A child of its own may be holding its output open.
                Err(RecvTimeoutError::Timeout) if self.has_exited() => {
                    if exited_at.get_or_insert_with(Instant::now).elapsed() > EXIT_GRACE {
                        return Err(self.exit_failure());
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            wait.check()?;
        }
    }

    fn exit_failure(&mut self) -> Failure {
        self.stderr_closed.recv_timeout(EXIT_GRACE).ok();
        // Streams close just before the exit status is ready. Killing the group does not change it.
        let status = self.process_group.end().and_then(|status| status.code());
        let mut lines = self.log.lines();
        Failure::Exited {
            status,
            last_lines: lines.split_off(lines.len().saturating_sub(LAST_LINES)),
        }
    }
}

/// Closes the program's input, and gives it a moment to exit before its group is killed.
impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.stderr_closed.recv_timeout(EXIT_GRACE).ok();
    }
}

/// A program that is started when it is first needed.
pub struct LazyProcess<T>(Mutex<Option<T>>);

impl<T> Default for LazyProcess<T> {
    fn default() -> LazyProcess<T> {
        LazyProcess(Mutex::new(None))
    }
}

impl<T> LazyProcess<T> {
    /// Runs `work`, after `start` if nothing is running. A failure ends the program, so the next
    /// call starts afresh, with any changes to its files.
    pub fn with<R>(
        &self,
        start: impl FnOnce() -> Result<T, Failure>,
        work: impl FnOnce(&mut T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let mut slot = self.0.lock();
        let mut running = slot.take().map_or_else(start, Ok)?;
        let result = work(&mut running)?;
        *slot = Some(running);
        Ok(result)
    }
}
