//! The commands that read a PDN file and report on it.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;

use super::args::ReviewArgs;
use super::output::{print_json, warn};
use super::tablebase;
use crate::engine::ai::Budget;
use crate::engine::coach::review;
use crate::engine::pdn::{self, Reading};
use crate::engine::text::without_controls;
use crate::play::workers::cores;
use crate::store::files;
use crate::store::pdn_file::PdnFile;
use crate::words::files::problem;
use crate::words::{self, PlayerNames};

pub fn read(file: &Path) -> Result<String> {
    if file == Path::new("-") {
        files::read_stream(io::stdin()).context("cannot read standard input")
    } else {
        files::read_text(file)
    }
}

pub fn open(file: &Path) -> Result<PdnFile> {
    let name = file.display().to_string();
    if file == Path::new("-") {
        Ok(PdnFile::of_text(name, read(file)?))
    } else {
        PdnFile::open(name, file)
    }
}

pub fn no_game(file: &Path, text: &str) -> anyhow::Error {
    anyhow!("{} {}", file.display(), words::files::holds_no_game(text))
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
    fn print(&self, out: &mut impl Write, reading: &Reading) -> io::Result<()> {
        let players = words::files::pairing(&reading.game);
        let position = self.position.as_deref().unwrap_or("no position");
        writeln!(out, "game {}: {players}, {} plies, {position}", self.game, self.plies)?;
        if let Some(error) = &self.error {
            writeln!(out, "  error: {error}")?;
        }
        for warning in words::files::warnings(reading) {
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
            checked.print(&mut out, &reading)?;
        }
    }
    out.flush()?;
    ensure!(games > 0, no_game(file, &text));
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

pub fn review(args: &ReviewArgs) -> Result<()> {
    let text = read(&args.file)?;
    let Some(mut reading) = pdn::read(&text).nth(args.game as usize - 1) else {
        let games = pdn::read(&text).count();
        ensure!(games > 0, no_game(&args.file, &text));
        bail!("there is no game {} in {}; choose 1 to {games}", args.game, args.file.display());
    };
    words::files::warnings(&reading).iter().for_each(|warning| warn(warning));
    let budget = args
        .time
        .map_or(review::USUAL_BUDGET, |time| Budget::Time(Duration::from_millis(time.into())));
    reading.game.go_to_end();
    let engine = tablebase::users_engine();
    let all = review::review_all(&reading.game, budget, &engine, cores());
    tablebase::warn_of_unusable(&engine);
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        for (judged, ply) in all.iter().zip(1..) {
            let reviewed = Reviewed {
                ply,
                r#move: judged.played.first().to_string(),
                best: judged.best.first().to_string(),
                verdict: judged.verdict.map(<&str>::from),
            };
            print_json(&mut out, &reviewed)?;
        }
    } else if reading.is_playable {
        let names = PlayerNames::of_tags(&reading.game);
        words::review::annotate(&mut reading.game, &all, &names);
        write!(out, "{}", without_controls(&pdn::write(&reading.game)))?;
    }
    out.flush()?;
    match &reading.error {
        Some(error) => bail!("the game could only be reviewed up to {}", problem(error)),
        None => Ok(()),
    }
}
