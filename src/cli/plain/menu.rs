//! Choosing a game in plain mode.

use anyhow::Result;

use super::console::Console;
use crate::engine::GameKind;
use crate::words;

/// `None` if the person quits instead.
pub fn choose_game(console: &mut Console) -> Result<Option<GameKind>> {
    let numbered = || GameKind::ALL.iter().copied().zip(1usize..);
    for (kind, number) in numbered() {
        console.say(format!(
            "{number}. {}: {}.",
            words::game(kind).title,
            words::game(kind).tagline
        ))?;
    }
    console.say("Type the number or the name of a game.")?;
    while let Some(line) = console.ask()? {
        if let Some((kind, _)) = numbered().find(|&(_, number)| line.parse() == Ok(number)) {
            return Ok(Some(kind));
        }
        match line.parse() {
            Ok(kind) => return Ok(Some(kind)),
            Err(error) => console.say(format!("Not a game: {}.", words::unknown_game(&error)))?,
        }
    }
    Ok(None)
}
