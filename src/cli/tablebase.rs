//! `overleap tables`, and the user's tablebase for the other commands.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::TablesArgs;
use super::output::{Interrupted, flag_for_ctrl_c, warn};
use crate::engine::ai::Engine;
use crate::engine::sets::tablebase::EMBEDDED_PIECES;
use crate::play::cores;
use crate::play::tablebase::{self, BuildStatus, TablebaseStatus};
use crate::store::Folders;
use crate::store::games::GameStore;
use crate::words::tablebase as words;

const BAR_STEPS: f64 = 1000.0;
/// How many lines of progress are printed where there is no terminal for a bar.
const PROGRESS_LINES: f64 = 10.0;

pub fn users_engine() -> Engine {
    tablebase::engine(&Folders::of_user())
}

pub fn warn_of_unusable(engine: &Engine) {
    if let Some(warning) =
        words::unusable_files(&tablebase::unusable_files(engine, &Folders::of_user()))
    {
        warn(&warning);
    }
}

pub fn run(args: &TablesArgs) -> Result<()> {
    let out = &mut io::stdout();
    if args.pieces.is_none_or(|pieces| pieces <= EMBEDDED_PIECES) {
        writeln!(out, "{}", words::BUILT_IN)?;
        if args.pieces.is_some() {
            return Ok(());
        }
    }
    let folders = Folders::of_user();
    let status = TablebaseStatus::of(&folders)?;
    let threads = args.threads.map_or_else(cores, usize::from);
    for line in words::standing(&status) {
        writeln!(out, "{line}")?;
    }
    if !status.is_complete() {
        writeln!(out, "{}", words::cost(&status, threads))?;
    }
    writeln!(out, "Folder: {}", status.folder.path.display())?;
    if status.is_complete() {
        Ok(())
    } else if args.pieces.is_none() {
        ensure!(!status.has_damage(), "the six-piece tables need mending. Run: {}", words::COMMAND);
        Ok(writeln!(out, "To build them, run: {}", words::COMMAND)?)
    } else {
        writeln!(out, "Ctrl-C stops the build, and the same command goes on with it.")?;
        GameStore::new(&folders).sweep();
        let is_finished = build(&status, threads)?;
        writeln!(out, "{}", if is_finished { words::READY } else { words::STOPPED })?;
        if is_finished { Ok(()) } else { Err(Interrupted.into()) }
    }
}

fn build(status: &TablebaseStatus, threads: usize) -> Result<bool> {
    let stop = flag_for_ctrl_c()?;
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}")?;
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
    let has_bar = io::stderr().is_terminal() && !bar.is_hidden();
    let mut last_line = None;
    let mut show = |progress: BuildStatus| {
        bar.set_position((progress.share * BAR_STEPS) as u64);
        bar.set_message(words::progress(progress));
        let line = (progress.share * PROGRESS_LINES) as u32;
        if !has_bar && last_line.replace(line) != Some(line) {
            writeln!(io::stderr(), "{}", words::progress(progress)).ok();
        }
    };
    show(status.outlook(threads));
    let outcome = status.build(threads, &stop, &mut show);
    bar.finish_and_clear();
    outcome
}
