//! The command line: arguments in, one command run, an exit status out.

pub mod args;
mod commands;
mod files;
mod hub;
pub mod interactive;
pub mod matches;
mod output;
mod plain;
pub mod tablebase;
mod verify;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Cli, Command};
use output::{Explained, Interrupted, print_labelled, print_to_stderr};

/// The exit status that a shell gives a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

pub fn run() -> Result<()> {
    #[cfg(unix)]
    survive_file_size_limits();
    let cli = Cli::try_parse()?;
    let Some(command) = cli.command else { return interactive::menu(&cli.display) };
    match command {
        Command::Play(play) => interactive::play(&play, &play.display.clone().or(cli.display)),
        Command::Resume { run_programs, display } => {
            interactive::resume(run_programs, &display.or(cli.display))
        }
        Command::Open { file, display } => interactive::open(&file, &display.or(cli.display)),
        Command::Moves(start) => commands::moves(&start),
        Command::Perft { start, depth } => commands::perft(&start, depth),
        Command::Best(best) => commands::best(&best),
        Command::Check { file, json } => files::check(&file, json),
        Command::Review(review) => files::review(&review),
        Command::Match(contest) => matches::run(&contest),
        Command::Verify(class) => verify::run(&class),
        Command::Tables(wanted) => tablebase::run(&wanted),
        Command::Hub => hub::serve(),
        Command::Completions { shell } => commands::completions(shell),
        Command::Man => commands::manual_page(),
    }
}

/// A write past `ulimit -f` kills the process with SIGXFSZ. With the signal caught, the write only
/// fails.
#[cfg(unix)]
fn survive_file_size_limits() {
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Also prints the error, unless it is a closed pipe or Ctrl-C.
pub fn exit_status(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        if usage.use_stderr() {
            // It quotes what was typed, which may hold anything.
            print_to_stderr(&usage.to_string().lines().map(str::to_owned).collect::<Vec<_>>());
        } else {
            usage.print().ok();
        }
        ExitCode::from(usage.exit_code() as u8)
    } else if error.chain().any(|cause| cause.downcast_ref().is_some_and(is_closed_pipe)) {
        ExitCode::SUCCESS
    } else if error.is::<Interrupted>() {
        ExitCode::from(INTERRUPTED)
    } else {
        print_labelled("error", &format!("{error:#}"));
        if let Some(Explained(explanation)) = error.downcast_ref() {
            print_to_stderr(&explanation.details);
        }
        ExitCode::FAILURE
    }
}
