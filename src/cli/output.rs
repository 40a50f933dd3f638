//! What commands print besides their answers.

use std::io::{self, Write};

use anyhow::Result;

use crate::engine::text::printable;

/// Unlike `eprintln`, this does not panic when standard error is gone.
pub fn complain(label: &str, message: &str) {
    writeln!(io::stderr(), "{label}: {}", printable(message)).ok();
}

pub fn warn(message: &str) {
    complain("warning", message);
}

pub fn print_json(out: &mut impl Write, value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(value)?)?)
}
