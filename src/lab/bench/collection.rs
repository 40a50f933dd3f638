//! A large file of games, in the real program and in the index behind it.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::files::{DISTINCT, self_play_games};
use super::measure::{PtyProgram, median, memory_megabytes, timed};
use crate::engine::{Position, pdn};
use crate::play::Services;
use crate::play::catalogue::{Catalogue, Query};
use crate::store::Folders;
use crate::store::pdn_file::PdnFile;

const GAMES: usize = 25_000;
const WINDOW: (u16, u16) = (160, 44);
/// Ctrl-U.
const CLEAR: &str = "\x15";
const TYPING_PACE: Duration = Duration::from_millis(40);
const MOST_KEYS: usize = 50;
const PATIENCE: Duration = Duration::from_secs(30);

/// The program, and what its screen shows.
struct Watched {
    running: PtyProgram,
    terminal: vt100::Parser,
}

impl Watched {
    fn shows(&self, text: &str) -> bool {
        self.terminal.screen().contents().contains(text)
    }

    /// Returns when it came.
    fn await_text(&mut self, text: &str) -> Result<Instant> {
        loop {
            let (time, bytes) =
                self.running.output.recv_timeout(PATIENCE).context(text.to_owned())?;
            self.terminal.process(&bytes);
            if self.shows(text) {
                return Ok(time);
            }
        }
    }
}

fn on_screen(program: &str, file: &Path, home: &Path) -> Result<()> {
    let running = PtyProgram::start(&[program, "open", &file.display().to_string()], WINDOW, home)?;
    let mut watched = Watched { running, terminal: vt100::Parser::new(WINDOW.1, WINDOW.0, 0) };
    let started = watched.running.started;
    println!("the first games are listed after {:.0?}", watched.await_text("▸")? - started);

    let mut delays = Vec::new();
    let mut typed = "Find:".to_owned();
    watched.running.send("/")?;
    watched.await_text(&typed)?;
    typed.push(' ');
    for letter in ('a'..='z').cycle().take(MOST_KEYS) {
        if !watched.shows("so far") {
            break;
        }
        std::thread::sleep(TYPING_PACE);
        typed.push(letter);
        let pressed = Instant::now();
        watched.running.send(&letter.to_string())?;
        delays.push(watched.await_text(&typed)? - pressed);
    }
    if let Some(slowest) = delays.iter().copied().max() {
        let (keys, usual) = (delays.len(), median(delays));
        println!("{keys} keys typed during indexing: {usual:.1?} each, and {slowest:.1?} at most");
    }

    watched.running.send(CLEAR)?;
    watched.await_text(&format!("{GAMES} games"))?;
    watched.running.send("\r")?;
    watched.await_text("in the open file and my games")?;
    println!("most memory, with a game open: {}", memory_megabytes(&watched.running.id(), "VmHWM"));
    Ok(())
}

fn in_the_index(path: &Path) -> Result<()> {
    let file = Arc::new(PdnFile::open(String::new(), path)?);
    let first = pdn::read(&file.text).next().context("the file has no game")?.game;
    let (catalogue, services) =
        (Catalogue::of_file(file), Services::without_waker(&Folders::default()));
    let mut catalogue = catalogue.lock();
    let started = Instant::now();
    while catalogue.count(false) < GAMES {
        catalogue.poll(false, &services).map_err(|crash| anyhow!(crash.0))?;
        std::thread::sleep(Duration::from_millis(1));
    }
    println!("all are indexed after {:.2?}", started.elapsed());

    let positions: Vec<Position> = first.line().map(|node| node.position).collect();
    let report = |what: &str, search: &dyn Fn(&Position) -> usize| {
        let times: Vec<Duration> =
            positions.iter().map(|position| timed(|| black_box(search(position))).1).collect();
        let slowest = times.iter().copied().max().unwrap_or_default();
        println!(
            "{what}, at each position of a game: {:.1?}, and {slowest:.1?} at most",
            median(times)
        );
    };
    report("a position search", &|&position| catalogue.find(&Query::reaching(position)).len());
    report("played here", &|position| catalogue.played_in(position).len());
    Ok(())
}

pub fn run(program: &str) -> Result<()> {
    let home = tempfile::tempdir()?;
    let path = home.path().join("collection.pdn");
    let (text, plies) = self_play_games()?;
    fs::write(&path, text.repeat(GAMES / DISTINCT))?;
    println!("{GAMES} games of {plies} plies");
    on_screen(program, &path, home.path())?;
    in_the_index(&path)
}
