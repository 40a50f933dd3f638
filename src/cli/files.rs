//! The commands that read a PDN file and report on it.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

use super::args::ReviewArgs;
use super::output::{print_json, warn};
use crate::engine::Game;
use crate::engine::ai::{Brain, Budget};
use crate::engine::coach::Analyst;
use crate::engine::coach::review::{self, Judged, TIME_A_POSITION};
use crate::engine::pdn::{self, Reading};
use crate::engine::text::without_controls;
use crate::store::files;
use crate::words;
use crate::words::files::problem;

pub fn read(file: &Path) -> Result<String> {
    if file == Path::new("-") {
        files::read_stream(io::stdin()).context("cannot read standard input")
    } else {
        files::read_text(file)
    }
}

pub fn no_game(file: &Path) -> anyhow::Error {
    anyhow!("{} {}", file.display(), words::files::HOLDS_NO_GAME)
}

#[derive(Serialize)]
struct Checked {
    game: usize,
    plies: usize,
    position: Option<String>,
    error: Option<String>,
    warnings: Vec<String>,
}

impl Checked {
    fn of(number: usize, reading: &Reading) -> Checked {
        Checked {
            game: number,
            plies: reading.game.main_moves().count(),
            position: reading.is_playable.then(|| reading.game.main_end().position.to_string()),
            error: reading.error.as_ref().map(problem),
            warnings: reading.warnings.iter().map(problem).collect(),
        }
    }

    /// Scripts read these lines, so their form is fixed, even for one ply.
    fn print(&self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        let players = words::files::pairing(game);
        let position = self.position.as_deref().unwrap_or("no position");
        writeln!(out, "game {}: {players}, {} plies, {position}", self.game, self.plies)?;
        if let Some(error) = &self.error {
            writeln!(out, "  error: {error}")?;
        }
        for warning in &self.warnings {
            writeln!(out, "  warning: {warning}")?;
        }
        Ok(())
    }
}

pub fn check(file: &Path, is_json: bool) -> Result<()> {
    let text = read(file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut games = 0;
    let mut failures = 0;
    for reading in pdn::read(&text) {
        games += 1;
        failures += usize::from(reading.error.is_some());
        let checked = Checked::of(games, &reading);
        if is_json {
            print_json(&mut out, &checked)?;
        } else {
            checked.print(&mut out, &reading.game)?;
        }
    }
    out.flush()?;
    ensure!(games > 0, no_game(file));
    ensure!(failures == 0, "{failures} of {games} games could not be read to the end");
    Ok(())
}

#[derive(Serialize)]
struct Reviewed {
    ply: usize,
    r#move: String,
    best: String,
    verdict: Option<&'static str>,
}

/// The moves of the main line in their order, each with the ply that it was played at.
fn judge_all(game: &Game, time: Duration) -> Vec<(usize, Judged)> {
    let analyst = Analyst {
        budget: Budget::Time(time),
        brain: &Brain::default(),
        stop: &AtomicBool::new(false),
    };
    let mut whole = game.clone();
    whole.go_to_end();
    let mut all = Vec::new();
    review::review(whole, &analyst, &mut |ply, judged| all.push((ply, judged)));
    all.reverse();
    all
}

pub fn review(args: &ReviewArgs) -> Result<()> {
    let text = read(&args.file)?;
    let Some(mut reading) = pdn::read(&text).nth(args.game as usize - 1) else {
        let games = pdn::read(&text).count();
        ensure!(games > 0, no_game(&args.file));
        bail!("there is no game {} in {}; choose 1 to {games}", args.game, args.file.display());
    };
    for warning in &reading.warnings {
        warn(&problem(warning));
    }
    let time = args.time.map_or(TIME_A_POSITION, |time| Duration::from_millis(time.into()));
    let all = judge_all(&reading.game, time);
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        for ((_, judged), ply) in all.iter().zip(1..) {
            let reviewed = Reviewed {
                ply,
                r#move: judged.played.first().to_string(),
                best: judged.best.first().to_string(),
                verdict: judged.verdict.map(<&str>::from),
            };
            print_json(&mut out, &reviewed)?;
        }
    } else if reading.is_playable {
        for (ply, judged) in &all {
            reading.game.go_to(ply + 1);
            words::review::annotate(&mut reading.game, judged);
        }
        write!(out, "{}", without_controls(&pdn::write(&reading.game)))?;
    }
    out.flush()?;
    match &reading.error {
        Some(error) => bail!("the game could only be reviewed up to {}", problem(error)),
        None => Ok(()),
    }
}
