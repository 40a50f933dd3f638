//! What commands print besides their answers.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;

use crate::engine::text::{printable, sanitized};
use crate::words::programs::Explanation;

/// An error with lines to show under it.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.headline)]
pub struct Explained(pub Explanation);

/// Ctrl-C has cut a command short, and all that there was to say has been said.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// A flag that the first Ctrl-C sets, to ask for a tidy end. A second ends the program at once.
pub fn flag_for_ctrl_c() -> Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, stop.clone())?;
    signal_hook::flag::register(SIGINT, stop.clone())?;
    Ok(stop)
}

/// Unlike `eprintln`, this does not panic when standard error is gone.
pub fn print_labelled(label: &str, message: &str) {
    writeln!(io::stderr(), "{label}: {}", printable(message)).ok();
}

/// Prints lines to standard error, keeping their spaces.
pub fn print_to_stderr(lines: &[String]) {
    for line in lines {
        writeln!(io::stderr(), "{}", sanitized(line)).ok();
    }
}

/// A report goes to standard error where standard output is for JSON.
pub fn print_report(lines: &[String], is_json: bool) -> io::Result<()> {
    let out: &mut dyn Write = if is_json { &mut io::stderr() } else { &mut io::stdout() };
    lines.iter().try_for_each(|line| writeln!(out, "{}", sanitized(line)))
}

/// It shows only on a terminal.
pub fn progress_bar(total: usize, things: &str) -> Result<ProgressBar> {
    let template = format!("{{bar:24}} {{pos}}/{{len}} {things}, {{eta}} left  {{wide_msg}}");
    let bar = ProgressBar::new(total as u64).with_style(ProgressStyle::with_template(&template)?);
    bar.tick();
    Ok(bar)
}

pub fn warn(message: &str) {
    print_labelled("warning", message);
}

pub fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
