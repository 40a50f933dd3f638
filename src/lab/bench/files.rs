//! Benchmarks of the real program on large files.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::measure::{median_of, timed};
use crate::engine::{GameKind, Position, pdn};
use crate::lab::matches::Arena;

pub const DISTINCT: usize = 500;

pub fn time_command(program: &str, args: &[&str], file: &Path, input: Stdio) -> Result<Duration> {
    let mut command = Command::new(program);
    command.args(args).arg(file).stdin(input).stdout(Stdio::null());
    let (status, time) = timed(|| command.status());
    ensure!(status?.success(), "{} failed", args[0]);
    Ok(time)
}

/// The text of `DISTINCT` self-play games, and their mean length in plies.
pub fn self_play_games() -> Result<(String, usize)> {
    const LONGEST: usize = 60;
    let arena = Arena::new();
    let mut text = String::new();
    let mut plies = 0;
    for seed in 0..DISTINCT as u64 {
        let game = arena
            .self_play(Position::start(GameKind::American), "casual", 4, seed)?
            .first_plies(LONGEST);
        plies += game.ply();
        text += &format!("{}\n", pdn::write(&game));
    }
    Ok((text, plies / DISTINCT))
}

/// Times `overleap check` on files of self-play games.
pub fn check(program: &str) -> Result<()> {
    let (text, plies) = self_play_games()?;
    let file = tempfile::NamedTempFile::new()?;
    for count in [25_000, 250_000] {
        fs::write(&file, text.repeat(count / DISTINCT))?;
        let time = time_command(program, &["check"], file.path(), Stdio::null())?;
        println!("{count} games of {plies} plies: {time:.2?}");
    }
    Ok(())
}

/// How the cost of reviewing a game and of stepping through it grows with its length.
pub fn length(program: &str) -> Result<()> {
    const RUNS: usize = 5;
    const CYCLE: &str = "1-6 32-27 6-1 27-32 ";
    let folder = tempfile::tempdir()?;
    let game = folder.path().join("long.pdn");
    let steps = folder.path().join("steps");
    for args in [&["review", "--time", "0"][..], &["open", "--plain"]] {
        let mut times = Vec::new();
        for plies in [1_000, 10_000] {
            fs::write(
                &game,
                format!("[FEN \"B:WK32,29,30:BK1,3,4\"] {}*", CYCLE.repeat(plies / 4)),
            )?;
            fs::write(&steps, "next\n".repeat(plies))?;
            times.push(median_of(RUNS, || {
                time_command(program, args, &game, File::open(&steps)?.into())
            })?);
        }
        let ratio = times[1].div_duration_f64(times[0]);
        println!(
            "{}: {:.1?} for 1,000 plies, and {ratio:.1} times that for 10,000",
            args.join(" "),
            times[0]
        );
    }
    Ok(())
}
