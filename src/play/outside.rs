//! Running other people's programs, which may hang, flood, exit or start programs of their own.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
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

#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// What it is told that it has for a move.
    pub time: Duration,
    /// How much longer it is waited for. `None` is until it is stopped.
    pub grace: Option<Duration>,
}

impl Timeouts {
    /// Keys still work while it thinks, so the person decides when it has had long enough.
    pub const AT_A_SCREEN: Timeouts = Timeouts { time: USUAL_TIME, grace: None };
    /// Nothing else can happen while it thinks.
    pub const LINE_BY_LINE: Timeouts =
        Timeouts { time: USUAL_TIME, grace: Some(Duration::from_secs(9)) };

    pub fn in_a_match(time: Duration) -> Timeouts {
        Timeouts { time, grace: Some(Duration::from_secs(1)) }
    }

    /// With the time that a clock leaves it, if there is one.
    pub fn within(self, budget: Budget) -> Timeouts {
        Timeouts { time: budget.time().unwrap_or(self.time), ..self }
    }

    /// For a move that starts now.
    pub fn wait(self, stop: &AtomicBool) -> Wait<'_> {
        Wait {
            started: Instant::now(),
            limit: self.grace.map(|grace| self.time.saturating_add(grace)),
            stop,
        }
    }

    /// For getting ready, which is given `limit` wherever there are limits.
    pub fn loading(self, limit: Duration, stop: &AtomicBool) -> Wait<'_> {
        Wait { started: Instant::now(), limit: self.grace.map(|_| limit), stop }
    }
}

/// One spell of waiting, which may span several answers.
#[derive(Clone, Copy)]
pub struct Wait<'a> {
    started: Instant,
    limit: Option<Duration>,
    stop: &'a AtomicBool,
}

impl<'a> Wait<'a> {
    pub fn at_most(limit: Duration, stop: &'a AtomicBool) -> Wait<'a> {
        Wait { started: Instant::now(), limit: Some(limit), stop }
    }

    /// An error once it is over.
    pub fn check(self) -> Result<(), Failure> {
        match self.limit {
            _ if self.stop.load(Relaxed) => Err(Failure::Stopped),
            Some(limit) if self.started.elapsed() > limit => Err(Failure::TooSlow(limit)),
            _ => Ok(()),
        }
    }
}

const MOST_LINES: usize = 500;
const LONGEST_LOG_LINE: usize = 400;
const TAB: &str = "    ";

/// A handle: its clones share the lines.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<String>>>);

impl Log {
    pub fn add(&self, line: &str) {
        let start: String = line.chars().take(LONGEST_LOG_LINE).collect();
        let line = sanitized(strip_ansi_escapes::strip_str(start.replace('\t', TAB)).trim_end());
        let mut lines = self.0.lock();
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    /// Oldest first, with nothing that a terminal would obey.
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().iter().cloned().collect()
    }

    /// Like `lines`, and it leaves the log empty.
    pub fn take(&self) -> Vec<String> {
        self.0.lock().drain(..).collect()
    }
}

pub struct ProcessGroup {
    pub child: Child,
    has_ended: bool,
    /// It leads their process group, and kills the group when its input closes. That happens however
    /// we end, even by a signal that cannot be caught.
    #[cfg(unix)]
    guard: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        use std::os::unix::process::CommandExt;

        let mut guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT QUIT TERM; read line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        match command.process_group(guard.id().cast_signed()).spawn() {
            Ok(child) => Ok(ProcessGroup { child, has_ended: false, guard }),
            Err(error) => {
                guard.wait()?;
                Err(error)
            }
        }
    }

    fn kill_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        kill_process_group(Pid::from_child(&self.guard), Signal::KILL).ok();
        self.guard.wait().ok();
    }
}

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        Ok(ProcessGroup { child: command.spawn()?, has_ended: false })
    }

    fn kill_group(&mut self) {
        let mut kill = Command::new("taskkill");
        kill.args(["/T", "/F", "/PID", &self.child.id().to_string()]);
        kill.stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
    }
}

impl ProcessGroup {
    /// Returns the status of its head.
    pub fn end(&mut self) -> Option<ExitStatus> {
        // A second time, their numbers might be other programs'.
        if !std::mem::replace(&mut self.has_ended, true) {
            self.kill_group();
            self.child.kill().ok();
        }
        self.child.wait().ok()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}

const LONGEST_LINE: usize = 1 << 20;
/// Lines that it may write before they are asked for.
const BACKLOG: usize = 16;
/// How often a wait looks at its stop flag, which cannot wake it.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// The most time between being started and first reading its input.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(10);
/// For its status and its last words, once it has stopped answering.
const EXIT_GRACE: Duration = Duration::from_millis(200);
const LAST_LINES: usize = 8;

pub struct Process {
    process_group: ProcessGroup,
    /// `None` once it has been closed.
    input: Option<Sender<String>>,
    /// Our copy of its end of its input, until it has been seen to read from that.
    stdin_probe: Option<PipeReader>,
    output: Receiver<Result<String, Failure>>,
    /// It came while we were waiting for the program to start.
    early_answer: Option<String>,
    /// Nothing is ever sent. It closes when its standard error does.
    stderr_closed: Receiver<()>,
    log: Log,
}

/// Each line, until the stream ends or `take` returns false. A very long one comes in parts.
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

#[cfg(unix)]
fn has_unread_input(pipe: &PipeReader) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|bytes| bytes > 0)
}

/// There is no telling, so it gets all the time for starting.
#[cfg(not(unix))]
fn has_unread_input(_: &PipeReader) -> bool {
    true
}

impl Process {
    /// `command` is split into words as a shell would split it, and run without one.
    pub fn of_command(command: &str, log: &Log) -> Result<Process, Failure> {
        let words = shlex::split(command)
            .ok_or(Failure::CannotStart("a quote is never closed".to_owned()))?;
        let (program, arguments) =
            words.split_first().ok_or(Failure::CannotStart("the command is empty".to_owned()))?;
        let mut command = Command::new(program);
        command.args(arguments);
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
        spawn_detached(move || {
            for text in to_write {
                our_input.write_all((text + "\n").as_bytes()).ok();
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
            stdin_probe: Some(its_input),
            output,
            early_answer: None,
            stderr_closed,
            log: log.clone(),
        })
    }

    /// Whatever it has said unasked goes to the log first.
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
        let Some(pipe) = self.stdin_probe.take() else { return Ok(()) };
        let wait = Wait::at_most(STARTUP_TIMEOUT, stop);
        loop {
            match self.output.recv_timeout(POLL_INTERVAL) {
                Ok(answer) => {
                    self.early_answer = Some(answer?);
                    return Ok(());
                }
                Err(RecvTimeoutError::Timeout) if has_unread_input(&pipe) && !self.has_exited() => {
                    wait.check()?
                }
                Err(_) => return Ok(()),
            }
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.process_group.child.try_wait(), Ok(None))
    }

    /// The next line that is not blank.
    pub fn receive(&mut self, wait: Wait) -> Result<String, Failure> {
        self.stdin_probe = None;
        let mut exited_at: Option<Instant> = None;
        loop {
            let polled_at = Instant::now();
            let heard = self
                .early_answer
                .take()
                .map_or_else(|| self.output.recv_timeout(POLL_INTERVAL), |line| Ok(Ok(line)));
            match heard {
                Ok(Ok(line)) if line.trim().is_empty() => {}
                Ok(line) => return line,
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_failure()),
                // We have been suspended, and its answer may be just behind us.
                Err(RecvTimeoutError::Timeout) if polled_at.elapsed() > EXIT_GRACE => continue,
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
        // Its streams close a moment before its status is to be had, and ending it keeps that.
        let status = self.process_group.end().and_then(|status| status.code());
        let mut lines = self.log.lines();
        Failure::Exited {
            status,
            last_lines: lines.split_off(lines.len().saturating_sub(LAST_LINES)),
        }
    }
}

/// It is given a moment to end by itself, at the end of its input.
impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.stderr_closed.recv_timeout(EXIT_GRACE).ok();
    }
}

pub struct LazyProcess<T>(Mutex<Option<T>>);

impl<T> Default for LazyProcess<T> {
    fn default() -> LazyProcess<T> {
        LazyProcess(Mutex::new(None))
    }
}

impl<T> LazyProcess<T> {
    /// A failure ends the program, so the next try starts afresh, with any changes to its files.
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
