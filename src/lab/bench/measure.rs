//! Taking times and sizes, and running the real program in a pseudo-terminal to take them of.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// The median of `runs` times.
pub fn median_of(runs: usize, run: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    Ok(median(std::iter::repeat_with(run).take(runs).collect::<Result<_>>()?))
}

/// One of a process's memory figures, where Linux reports them.
pub fn memory_megabytes(process: &str, figure: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(figure));
    match line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok()) {
        Some(kilobytes) => format!("{:.1} MB", kilobytes / 1024.0),
        None => "memory unknown".to_owned(),
    }
}

/// How long the threads of a process have run, where Linux reports that.
pub fn processor_time(process: &str) -> Option<Duration> {
    let mut total = Duration::ZERO;
    for thread in std::fs::read_dir(format!("/proc/{process}/task")).ok()? {
        let figures = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        total += Duration::from_nanos(figures.split_whitespace().next()?.parse().ok()?);
    }
    Some(total)
}

/// Output that pauses for this long is a whole frame.
const QUIET: Duration = Duration::from_millis(30);

/// What the pseudo-terminal claims that it can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shows {
    Blocks,
    Images,
}

pub struct PtyProgram {
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    /// Each chunk of output, with when it arrived.
    pub output: Receiver<(Instant, Vec<u8>)>,
    pub started: Instant,
    _terminal: Box<dyn MasterPty + Send>,
}

impl PtyProgram {
    pub fn start(command: &[&str], size: (u16, u16), home: &Path) -> Result<PtyProgram> {
        PtyProgram::start_in(Shows::Blocks, command, size, home)
    }

    pub fn start_in(
        shows: Shows,
        command: &[&str],
        (cols, rows): (u16, u16),
        home: &Path,
    ) -> Result<PtyProgram> {
        let size = PtySize { rows, cols, pixel_width: 9 * cols, pixel_height: 18 * rows };
        let pair = native_pty_system().openpty(size)?;
        let mut builder = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        // The variables of the terminal that runs this would be taken for the pseudo-terminal's.
        builder.env_clear();
        builder.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        builder.env("XDG_DATA_HOME", home);
        builder.env("XDG_CONFIG_HOME", home);
        builder.env("TERM", if shows == Shows::Images { "xterm-kitty" } else { "xterm-256color" });
        builder.env("COLORTERM", "truecolor");
        builder.env("LC_ALL", "C.UTF-8");
        let mut reader = pair.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        // The thread ends when the terminal closes, with the program.
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                sender.send((Instant::now(), buffer[..length].to_vec())).ok();
            }
        });
        let input = pair.master.take_writer()?;
        let started = Instant::now();
        let child = pair.slave.spawn_command(builder)?;
        Ok(PtyProgram { child, input, output, started, _terminal: pair.master })
    }

    pub fn id(&self) -> String {
        self.child.process_id().unwrap_or_default().to_string()
    }

    /// When the last byte of the next frame arrived.
    pub fn frame(&self) -> Result<Instant> {
        let first =
            self.output.recv_timeout(Duration::from_secs(5)).context("nothing was drawn")?;
        let (arrived, _) =
            std::iter::from_fn(|| self.output.recv_timeout(QUIET).ok()).last().unwrap_or(first);
        Ok(arrived)
    }

    /// All that is written until the program has been silent for `quiet`.
    pub fn written(&self, quiet: Duration) -> String {
        let chunks = std::iter::from_fn(|| self.output.recv_timeout(quiet).ok());
        String::from_utf8_lossy(&chunks.flat_map(|(_, bytes)| bytes).collect::<Vec<u8>>())
            .into_owned()
    }

    /// Waits for the start to be over, and says yes if it asks about images.
    pub fn settle(&mut self) -> Result<()> {
        const SETTLED: Duration = Duration::from_millis(300);
        let written = self.written(SETTLED);
        if let Some((id, _)) = written.split_once("a=q,").and_then(|(_, keys)| keys.split_once(','))
        {
            self.send(&format!("\x1b_G{id};OK\x1b\\"))?;
            self.written(SETTLED);
        }
        Ok(())
    }

    pub fn send(&mut self, key: &str) -> Result<()> {
        Ok(self.input.write_all(key.as_bytes())?)
    }

    /// How long the frame takes that answers `key`.
    pub fn press(&mut self, key: &str) -> Result<Duration> {
        self.output.try_iter().count();
        let pressed = Instant::now();
        self.send(key)?;
        Ok(self.frame()?.saturating_duration_since(pressed))
    }
}

impl Drop for PtyProgram {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
