//! Stepping through a PDN file in plain mode.

use anyhow::Result;

use super::board;
use super::console::Console;
use crate::engine::ai::Level;
use crate::engine::pdn::{self, Reading};
use crate::engine::{Game, Side, Who};
use crate::play::Session;
use crate::words;
use crate::words::grammar::PLY;

const HELP: &str =
    "Type a game's number, or next, back, board, play, find and a name, list, help or quit.";

/// Returns a game to play on from, if one is asked for.
pub fn browse(console: &mut Console, text: &str) -> Result<Option<Session>> {
    let mut index = Vec::new();
    for (reading, number) in pdn::read(text).zip(1..) {
        index.push((
            format!("{number}. {}", words::files::headline(&reading.game)),
            reading.location,
        ));
    }
    let list = |console: &mut Console, wanted: &str| -> Result<()> {
        for (headline, _) in &index {
            if headline.to_lowercase().contains(wanted) {
                console.say(headline)?;
            }
        }
        Ok(())
    };
    let numbered = |number: usize| {
        let &(_, location) = index.get(number.checked_sub(1)?)?;
        pdn::read_from(text, location).next()
    };
    list(console, "")?;
    console.say(HELP)?;

    let Some(mut reading) = numbered(1) else { return Ok(None) };
    introduce(console, 1, &reading)?;
    while let Some(line) = console.ask()? {
        let game = &mut reading.game;
        match line.as_str() {
            "next" | "n" => step_forwards(console, game)?,
            "back" | "b" => {
                game.back();
                console.say(format!("Back to {} played.", PLY.counted(game.ply())))?;
            }
            "board" => board::show(console, game.position())?,
            "list" => list(console, "")?,
            "play" if reading.is_playable => return Ok(Some(against_the_computer(reading.game))),
            "play" => console.say(words::files::cannot_open(&reading))?,
            _ if let Some(wanted) = line.strip_prefix("find ") => list(console, wanted)?,
            _ if let Ok(number) = line.parse() => match numbered(number) {
                Some(chosen) => {
                    introduce(console, number, &chosen)?;
                    reading = chosen;
                }
                None => console.say(format!("There is no game {number}."))?,
            },
            _ => console.say(HELP)?,
        }
    }
    Ok(None)
}

/// The person takes the side to move.
fn against_the_computer(game: Game) -> Session {
    let mover = game.side();
    let players =
        Side::BOTH.map(|side| if side == mover { Who::Human } else { Who::Computer(Level::USUAL) });
    Session::new(game, players)
}

fn introduce(console: &mut Console, number: usize, reading: &Reading) -> Result<()> {
    let game = &reading.game;
    let headline = words::files::headline(game);
    let length = PLY.counted(game.main_moves().count());
    let preface = words::files::comments(game.heading.iter().chain(&game.root().notes.after));
    console.say(format!("Game {number}: {headline}, {length}. {preface}"))?;
    for problem in reading.problems() {
        console.say(format!("Note: {}.", words::files::problem(problem)))?;
    }
    Ok(())
}

fn step_forwards(console: &mut Console, game: &mut Game) -> Result<()> {
    if !game.forward() {
        let afterword = words::files::comments(game.afterword.iter());
        return console.say(format!("The end. Result: {}. {afterword}", game.result().notation()));
    }
    let event = match game.last_turn() {
        Some(turn) => words::moves::in_full(&words::Cast::of_sides(game.kind()), turn),
        None => words::moves::set_up(game.position()),
    };
    let notes = &game.current().notes;
    console.say(format!(
        "{event} {} {}",
        notes.sign(),
        words::files::comments(notes.comments())
    ))?;
    for &variation in &game.node_at(game.ply() - 1).children[1..] {
        console.say(words::files::variation(game, game.node(variation)))?;
    }
    Ok(())
}
