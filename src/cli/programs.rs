//! Asking before a program that a saved game names is started.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};

use super::plain::Console;
use crate::play::Session;
use crate::words;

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
