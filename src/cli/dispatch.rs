//! From the arguments to a command, and from its outcome to an exit status.

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use super::args::{Cli, Command};
use super::output::complain;
use super::{files, hub, interactive, manual, positions};

pub fn run() -> Result<()> {
    #[cfg(unix)]
    survive_file_size_limits();
    let cli = Cli::try_parse()?;
    let Some(command) = cli.command else { return interactive::menu(&cli.display) };
    match command {
        Command::Play(play) => interactive::play(&play, &play.display.clone().or(cli.display)),
        Command::Resume(display) => interactive::resume(&display.or(cli.display)),
        Command::Open { file, display } => interactive::open(&file, &display.or(cli.display)),
        Command::Moves(start) => positions::moves(&start),
        Command::Perft { start, depth } => positions::perft(&start, depth),
        Command::Best(best) => positions::best(&best),
        Command::Check { file, json } => files::check(&file, json),
        Command::Review(review) => files::review(&review),
        Command::Hub => hub::serve(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::page(),
    }
}

/// A write past the limit kills the process, unless its signal is caught. Then it only fails.
#[cfg(unix)]
fn survive_file_size_limits() {
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Also prints the error, if there is one to tell of.
pub fn exit_status(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.print().ok();
        ExitCode::from(usage.exit_code() as u8)
    } else if error.chain().any(|cause| cause.downcast_ref().is_some_and(is_closed_pipe)) {
        ExitCode::SUCCESS
    } else {
        complain("error", &format!("{error:#}"));
        ExitCode::FAILURE
    }
}
