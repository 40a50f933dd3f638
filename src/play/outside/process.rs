//! A program that is spoken to line by line. Nothing that it does can block us or fill our memory.
//!
//! Each of its three streams has a thread, which ends when the stream closes. They are not joined,
//! since a program that has left the family could keep a stream open.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::log::Log;
use super::process_group::ProcessGroup;
use super::timeouts::Wait;
use crate::play::failure::Failure;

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
