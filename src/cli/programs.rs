//! Outside programs at a person's table: finding them, and asking before one is started.

use std::io::{self, IsTerminal};
use std::path::{self, Path};

use anyhow::{Result, bail, ensure};

use super::plain::Console;
use crate::engine::{Program, Seat};
use crate::play::Session;
use crate::words;

/// A Python file by its whole path, so that the game can be resumed from any folder.
pub fn anchored(seat: &Seat) -> Result<Seat> {
    let Some(Program::Python(file)) = &seat.program else { return Ok(seat.clone()) };
    ensure!(Path::new(file).is_file(), "there is no file {file}");
    let whole = path::absolute(file)?.to_str().and_then(|whole| whole.parse().ok());
    Ok(whole.unwrap_or_else(|| seat.clone()))
}

/// Refuses a saved game that names a program, unless there is a person to ask.
pub fn ensure_person_to_ask(session: &Session) -> Result<()> {
    let commands: Vec<String> =
        session.programs_to_permit().into_iter().map(words::programs::command).collect();
    if !commands.is_empty() && !io::stdin().is_terminal() {
        bail!(
            "this game would start a program ({}), and only a person may allow that; run overleap resume in a terminal, or add --run-programs",
            commands.join("; ")
        );
    }
    Ok(())
}

/// `None` if the person says no.
pub fn ask_permission(console: &mut Console, session: Session) -> Result<Option<Session>> {
    let programs = session.programs_to_permit();
    if programs.is_empty() {
        return Ok(Some(session));
    }
    console.say(words::programs::NEEDS_PERMISSION)?;
    for program in programs {
        console.quote(&format!("  {}", words::programs::command(program)))?;
    }
    console.say("Start it? Type yes or no.")?;
    Ok(console.hears_yes()?.then(|| session.permitted()))
}
