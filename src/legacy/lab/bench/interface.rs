//! Benchmarks of the real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::memory_megabytes;
use crate::legacy::engine::{Game, GameKind, Position, Seat};
use crate::legacy::play::Session;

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
        ["XDG_DATA_HOME", "XDG_CONFIG_HOME"].into_iter().for_each(|name| builder.env(name, home));
        [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LC_ALL", "C.UTF-8")]
            .into_iter()
            .for_each(|(name, value)| builder.env(name, value));
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader()?, mpsc::channel());
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while reader.read(&mut buffer).is_ok_and(|length| length > 0)
                && sender.send(Instant::now()).is_ok()
            {}
        });
        let (input, started) = (pair.master.take_writer()?, Instant::now());
        Ok(Running {
            child: pair.slave.spawn_command(builder)?,
            input,
            output,
            started,
            _terminal: pair.master,
        })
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

fn median(times: impl Iterator<Item = Result<Duration>>) -> Result<Duration> {
    let mut times = times.take(RUNS).collect::<Result<Vec<_>>>()?;
    times.sort_unstable();
    Ok(times[times.len() / 2])
}

fn first_frame(program: &str, home: &Path) -> Result<Duration> {
    median(std::iter::repeat_with(|| {
        Running::start(&[program], (80, 24), home)
            .and_then(|running| Ok(running.frame()? - running.started))
    }))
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
        println!(
            "flip to frame at 200x56, {moment}: {:.1?}",
            median(std::iter::repeat_with(|| game.press("f")))?
        );
    }

    let mut session =
        Session::new(Game::new(Position::start(GameKind::American)), [Seat::Human; 2], None, None);
    session.play(session.game().legal_moves()[0], Instant::now())?;
    let (games, text) =
        (home.join("overleap").join("games"), session.record(Instant::now()).to_string());
    std::fs::create_dir_all(&games)?;
    (0..10_000)
        .try_for_each(|number| std::fs::write(games.join(format!("{number}.pdn")), &text))?;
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
