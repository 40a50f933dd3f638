//! Benchmarks. Speed and memory are shown here, never asserted in tests.

mod engine;
mod interface;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::games::self_play;
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::{GameKind, Position};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Search,
    Threads,
    Perft,
    Solver,
    Timing,
    Pdn,
    Interface,
}

#[derive(clap::Args)]
pub struct Bench {
    #[arg(default_value = "search")]
    subject: Subject,
    /// Another program to measure in the same run, for perft and interface
    #[arg(long)]
    peer: Vec<String>,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// One of a process's memory figures, where Linux reports them.
fn memory_megabytes(process: &str, figure: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = status
        .lines()
        .find(|line| line.starts_with(figure))
        .and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok());
    kilobytes
        .map_or("memory unknown".to_owned(), |kilobytes| format!("{:.1} MB", kilobytes / 1024.0))
}

/// Times `overleap check` on files of self-play games.
fn pdn(program: &str) -> Result<()> {
    const DISTINCT: usize = 500;
    let game = |seed| {
        self_play(Position::start(GameKind::American), "casual", 4, seed as u64)
            .map(|game| game.until(game.ply().min(60)))
    };
    let games = (0..DISTINCT).map(game).collect::<Result<Vec<_>>>()?;
    let text: String = games.iter().map(|game| format!("{}\n", Record::of(game))).collect();
    let (file, plies) = (
        tempfile::NamedTempFile::new()?,
        games.iter().map(|game| game.ply()).sum::<usize>() / DISTINCT,
    );
    for count in [25_000, 250_000] {
        std::fs::write(&file, text.repeat(count / DISTINCT))?;
        let (status, time) = timed(|| {
            Command::new(program).arg("check").arg(file.path()).stdout(Stdio::null()).status()
        });
        ensure!(status?.success(), "the check failed");
        println!("{count} games of {plies} plies: {time:.2?}");
    }
    Ok(())
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let program = std::env::current_exe()?.display().to_string();
        match self.subject {
            Subject::Search => engine::search(),
            Subject::Threads => engine::threads(),
            Subject::Perft => engine::perft(&self.peer),
            Subject::Solver => engine::solver(),
            Subject::Timing => engine::timing(),
            Subject::Pdn => pdn(&program),
            Subject::Interface => interface::run(&program, &self.peer),
        }
    }
}
