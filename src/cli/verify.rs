//! `overleap verify`.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};

use super::output::Explained;
use crate::engine::text::sanitized;
use crate::engine::{GameKind, Position};
use crate::play::python::verify::{Unverifiable, verify};
use crate::words;

pub fn run(path: &str) -> Result<()> {
    let verification = match verify(path) {
        Ok(verification) => verification,
        Err(Unverifiable::NoExercise(exercises)) => {
            bail!(words::verification::no_exercise(path, &exercises))
        }
        Err(Unverifiable::Failed(failure)) => {
            bail!(Explained(words::programs::failure(
                path,
                &failure,
                &Position::start(GameKind::default())
            )))
        }
    };
    for line in words::verification::report(path, &verification) {
        writeln!(io::stdout(), "{}", sanitized(&line))?;
    }
    let differing: Vec<&str> = verification.differences().map(|(function, _)| function).collect();
    ensure!(differing.is_empty(), words::verification::verdict(&differing));
    let unchecked = verification.unchecked();
    ensure!(unchecked.is_empty(), "{} could not be checked", words::grammar::listed(&unchecked));
    Ok(())
}
