//! Benchmarks of the real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::measure::{median_of, memory_megabytes};
use crate::engine::{Game, GameKind, Position, Who, pdn};
use crate::play::Session;

/// Output that pauses for this long is a whole frame.
const QUIET: Duration = Duration::from_millis(30);
const RUNS: usize = 21;

struct Running {
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    /// When each piece of output arrived.
    output: Receiver<Instant>,
    started: Instant,
    _terminal: Box<dyn MasterPty + Send>,
}

impl Running {
    fn start(command: &[&str], (cols, rows): (u16, u16), home: &Path) -> Result<Running> {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() })?;
        let mut builder = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        builder.env("XDG_DATA_HOME", home);
        builder.env("XDG_CONFIG_HOME", home);
        builder.env("TERM", "xterm-256color");
        builder.env("COLORTERM", "truecolor");
        builder.env("LC_ALL", "C.UTF-8");
        let mut reader = pair.master.try_clone_reader()?;
        let (sender, output) = mpsc::channel();
        // It ends when the terminal closes, with the program.
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(1..) = reader.read(&mut buffer) {
                sender.send(Instant::now()).ok();
            }
        });
        let input = pair.master.take_writer()?;
        let started = Instant::now();
        let child = pair.slave.spawn_command(builder)?;
        Ok(Running { child, input, output, started, _terminal: pair.master })
    }

    /// When the last byte of the next frame arrived.
    fn frame(&self) -> Result<Instant> {
        let first =
            self.output.recv_timeout(Duration::from_secs(5)).context("nothing was drawn")?;
        Ok(std::iter::from_fn(|| self.output.recv_timeout(QUIET).ok()).last().unwrap_or(first))
    }

    fn press(&mut self, key: &str) -> Result<Duration> {
        self.output.try_iter().count();
        let pressed = Instant::now();
        self.input.write_all(key.as_bytes())?;
        Ok(self.frame()?.saturating_duration_since(pressed))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn first_frame(program: &str, home: &Path) -> Result<Duration> {
    median_of(RUNS, || {
        let running = Running::start(&[program], (80, 24), home)?;
        Ok(running.frame()? - running.started)
    })
}

/// Each peer is a full-screen program, whose first frame is timed beside ours.
pub fn run(program: &str, peers: &[String]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let home = folder.path();
    let own = first_frame(program, home)?;
    println!("first frame: {own:.1?}");
    for peer in peers {
        let time = first_frame(peer, home)?;
        println!(
            "first frame of {peer}: {time:.1?}; ours takes {:.2} of that",
            own.div_duration_f64(time)
        );
    }

    let menu = Running::start(&[program], (80, 24), home)?;
    menu.frame()?;
    println!(
        "resident at the menu: {}",
        memory_megabytes(&menu.child.process_id().unwrap_or_default().to_string(), "VmRSS")
    );

    for (moment, first) in [("on the person's turn", "human"), ("while master thinks", "master")] {
        let mut game = Running::start(
            &[program, "play", "american", "--first", first, "--clock", "600"],
            (200, 56),
            home,
        )?;
        game.frame()?;
        // Flipping redraws every piece, so no key costs more.
        println!("flip to frame at 200x56, {moment}: {:.1?}", median_of(RUNS, || game.press("f"))?);
    }

    let session = Session::new(Game::new(Position::start(GameKind::American)), [Who::Human; 2]);
    let text = pdn::write(&session.record(Instant::now()));
    let games = home.join("overleap").join("games");
    std::fs::create_dir_all(&games)?;
    for number in 0..10_000 {
        std::fs::write(games.join(format!("{number}.pdn")), &text)?;
    }
    // Copied in, the games have no bookmark until the program has seen them once.
    let unseen = Running::start(&[program], (80, 24), home)?;
    thread::sleep(Duration::from_secs(1));
    drop(unseen);
    let time = first_frame(program, home)?;
    println!(
        "first frame with 10,000 saved games: {time:.1?}, {:.2} of that with none",
        time.div_duration_f64(own)
    );
    Ok(())
}
