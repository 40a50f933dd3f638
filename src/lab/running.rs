//! The real program, running in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Output that pauses for this long is a whole frame.
const QUIET: Duration = Duration::from_millis(30);

pub struct Running {
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    /// Each chunk of output, with when it arrived.
    pub output: Receiver<(Instant, Vec<u8>)>,
    pub started: Instant,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Running {
    pub fn start(command: &[&str], (cols, rows): (u16, u16), home: &Path) -> Result<Running> {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() })?;
        let mut builder = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        builder.env("XDG_DATA_HOME", home);
        builder.env("XDG_CONFIG_HOME", home);
        builder.env("TERM", "xterm-256color");
        builder.env("COLORTERM", "truecolor");
        builder.env("LC_ALL", "C.UTF-8");
        builder.env_remove("NO_COLOR");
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
        Ok(Running { child, input, output, started, _terminal: pair.master })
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

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
