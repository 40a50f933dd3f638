//! The commands that read a PDN file and report on it.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::args::Review;
use crate::legacy::engine::ai::Memory;
use crate::legacy::engine::coach::review::{TIME_A_POSITION, Verdict, annotate, review_record};
use crate::legacy::engine::coach::{Analyst, Effort};
use crate::legacy::engine::{Side, pdn};
use crate::legacy::store::files;

pub fn read(file: &Path) -> Result<String> {
    if file == Path::new("-") {
        files::read_stream(io::stdin()).context("cannot read standard input")
    } else {
        files::read_text(file)
    }
}

pub fn no_game(file: &Path) -> anyhow::Error {
    anyhow::anyhow!(
        "{} holds no game; PDN has tags such as [Event \"...\"] or moves such as 11-15",
        file.display()
    )
}

#[derive(Serialize)]
struct Checked<'a> {
    game: usize,
    plies: usize,
    position: Option<String>,
    error: Option<&'a str>,
    warnings: &'a [String],
}

pub fn check(file: &Path, json: bool) -> Result<()> {
    let text = read(file)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut games, mut failures) = (0, 0);
    for reading in pdn::read(&text) {
        games += 1;
        failures += usize::from(reading.error.is_some());
        let (record, error, warnings) =
            (&reading.record, reading.error.as_deref(), &reading.warnings[..]);
        let (plies, position) =
            (record.plies(), reading.is_playable.then(|| record.last_position().to_string()));
        if json {
            super::print_json(
                &mut out,
                &Checked { game: games, plies, position, error, warnings },
            )?;
            continue;
        }
        let [first, second] = Side::BOTH.map(|side| record.player(side));
        writeln!(
            out,
            "game {games}: {first} v {second}, {plies} plies, {}",
            position.as_deref().unwrap_or("no position")
        )?;
        error.iter().try_for_each(|error| writeln!(out, "  error: {error}"))?;
        warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))?;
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

pub fn review(args: &Review) -> Result<()> {
    let text = read(&args.file)?;
    let Some(mut reading) = pdn::read(&text).nth(args.game as usize - 1) else {
        let games = pdn::read(&text).count();
        ensure!(games > 0, no_game(&args.file));
        bail!("there is no game {} in {}; choose 1 to {games}", args.game, args.file.display());
    };
    reading.warnings.iter().for_each(|warning| super::complain("warning", warning));
    let time = args.time.map_or(TIME_A_POSITION, |time| Duration::from_millis(time.into()));
    let analyst = Analyst {
        effort: Effort::Time(time),
        memory: &Memory::default(),
        stop: &AtomicBool::new(false),
    };
    let judged = review_record(&reading.record, &analyst);
    let mut out = io::stdout().lock();
    if args.json {
        for (judged, ply) in judged.iter().zip(1..) {
            let (r#move, best) =
                (judged.played.first().to_string(), judged.best.first().to_string());
            super::print_json(
                &mut out,
                &Reviewed { ply, r#move, best, verdict: judged.verdict.map(Verdict::name) },
            )?;
        }
    } else if reading.is_playable {
        annotate(&mut reading.record, &judged);
        write!(out, "{}", reading.record)?;
    }
    reading.error.map_or(Ok(()), |error| bail!("the game could only be reviewed up to {error}"))
}
