//! The program's entry point: arguments in, one command run, an exit status out.

mod args;
mod files;
pub mod hub;
mod interactive;
mod plain;
mod positions;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Command};
use clap::{CommandFactory, Parser};

use crate::legacy::engine::text::printable;

/// Runs the `overleap` program with this process's arguments. The status is 0 for success, 1 for
/// bad data or a failure, and 2 for bad usage.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     overleap::run()
/// }
/// ```
pub fn run() -> ExitCode {
    #[cfg(unix)]
    survive_file_size_limits();
    let error = match Cli::try_parse().map_err(anyhow::Error::from).and_then(dispatch) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(error) => error,
    };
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

/// A write past the limit kills the process, unless its signal is caught. Then it only fails.
#[cfg(unix)]
fn survive_file_size_limits() {
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Unlike `eprintln`, this does not panic when standard error is gone.
fn complain(label: &str, message: &str) {
    writeln!(io::stderr(), "{label}: {}", printable(message)).ok();
}

fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}

fn dispatch(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return interactive::menu(cli.display) };
    match command {
        Command::Play(play) => interactive::play(&play, play.display.clone().or(cli.display)),
        Command::Resume(display) => interactive::resume(display.or(cli.display)),
        Command::Open { file, display } => interactive::open(&file, display.or(cli.display)),
        Command::Moves(start) => positions::moves(&start),
        Command::Perft { start, depth } => positions::perft(&start, depth),
        Command::Best(best) => positions::best(&best),
        Command::Check { file, json } => files::check(&file, json),
        Command::Review(review) => files::review(&review),
        Command::Hub => hub::serve(),
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "overleap", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Command::Man => manual(&mut io::stdout()),
        #[cfg(feature = "lab")]
        Command::Lab(lab) => lab.run(),
    }
}

/// One page, with a section for each command.
fn manual(out: &mut impl Write) -> Result<()> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = clap_mangen::Man::new(program.clone());
    for section in [
        clap_mangen::Man::render_title,
        clap_mangen::Man::render_name_section,
        clap_mangen::Man::render_synopsis_section,
        clap_mangen::Man::render_description_section,
        clap_mangen::Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    writeln!(out, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SS {}", command.get_name())?;
        for line in String::from_utf8_lossy(&text)
            .lines()
            .filter(|line| !line.starts_with(".ie") && !line.starts_with(".el"))
        {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(())
}
