//! Shell completions, and the manual page.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::args::Cli;

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "overleap", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn page() -> Result<()> {
    let out = &mut io::stdout();
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    render_usage(&page, out)?;

    writeln!(out, ".SH COMMANDS")?;
    for command in program.get_subcommands() {
        writeln!(out, ".SS {}", command.get_name())?;
        let mut text = Vec::new();
        render_usage(&Man::new(command.clone()), &mut text)?;
        // Each part comes as a whole page's, with a preamble and a heading of its own.
        for line in String::from_utf8_lossy(&text).lines() {
            if line.starts_with(".SH") {
                writeln!(out, ".PP")?;
            } else if !line.starts_with(".ie") && !line.starts_with(".el") {
                writeln!(out, "{line}")?;
            }
        }
    }
    Ok(())
}

fn render_usage(page: &Man, out: &mut impl Write) -> io::Result<()> {
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)
}
