//! Stepping through a PDN file in plain mode.

use std::sync::Arc;

use anyhow::Result;

use super::Console;
use crate::cli::plain;
use crate::engine::ai::Level;
use crate::engine::openings::OpeningNames;
use crate::engine::pdn::Reading;
use crate::engine::{Game, Seat, Side};
use crate::play::Session;
use crate::play::catalogue::{Entry, Query};
use crate::store::pdn_file::{FileGame, PdnFile};
use crate::words;
use crate::words::grammar::PLY;

const HELP: &str = "Type a game's number, or next, back, board, play, find and a name, opening, result, moves or position, list, help or quit.";

/// Returns a game to play on from, if one is asked for.
pub fn browse(console: &mut Console, file: PdnFile) -> Result<Option<Session>> {
    let (file, names) = (Arc::new(file), OpeningNames::default());
    let mut index = Vec::new();
    for ((place, reading), number) in FileGame::all(&file).zip(1..) {
        let headline = format!("{number}. {}", words::files::headline(&reading.game));
        index.push((headline, place.clone(), Entry::of_reading(reading, place, &names)));
    }
    let list = |console: &mut Console, wanted: &str| -> Result<()> {
        let query = Query::default().with_text(wanted);
        let mut fits = query.matcher();
        for (headline, _, entry) in &index {
            if fits(entry) || headline.to_lowercase().contains(wanted) {
                console.say(headline)?;
            }
        }
        Ok(())
    };
    let numbered = |number: usize| index.get(number.checked_sub(1)?)?.1.read();
    list(console, "")?;
    console.say(HELP)?;

    let Some(mut reading) = numbered(1) else { return Ok(None) };
    introduce(console, 1, &reading)?;
    while let Some(line) = console.ask()? {
        let game = &mut reading.game;
        match line.as_str() {
            "next" | "n" => step_forwards(console, game, &names)?,
            "back" | "b" => {
                game.back();
                console.say(format!("Back to {} played.", PLY.counted(game.ply())))?;
            }
            "board" => plain::show(console, game.position())?,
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
    let players = Side::BOTH
        .map(|side| if side == mover { Seat::HUMAN } else { Seat::Computer(Level::USUAL) });
    Session::new(game, players)
}

fn introduce(console: &mut Console, number: usize, reading: &Reading) -> Result<()> {
    let game = &reading.game;
    let headline = words::files::headline(game);
    let length = PLY.counted(game.main_moves().count());
    let preface = words::files::comments(game.heading.iter().chain(&game.root().notes.after));
    console.say(format!("Game {number}: {headline}, {length}. {preface}"))?;
    for problem in words::files::problems(reading) {
        console.say(format!("Note: {problem}."))?;
    }
    Ok(())
}

fn step_forwards(console: &mut Console, game: &mut Game, names: &OpeningNames) -> Result<()> {
    let opening = names.of(game);
    if !game.forward() {
        let afterword = words::files::comments(game.afterword.iter());
        return console.say(format!("The end. Result: {}. {afterword}", game.result().notation()));
    }
    let event = match game.last_turn() {
        Some(turn) => words::moves::in_full(&words::PlayerNames::of_sides(game.kind()), turn),
        None => words::moves::set_up(game.position()),
    };
    let notes = &game.current().notes;
    console.say(format!(
        "{event} {} {}",
        notes.sign(),
        words::files::comments(notes.comments())
    ))?;
    if let Some(name) = names.of(game).filter(|&name| Some(name) != opening) {
        console.say(format!("The opening is the {name}."))?;
    }
    for &variation in &game.node_at(game.ply() - 1).children[1..] {
        console.say(words::files::variation(game, game.node(variation)))?;
    }
    Ok(())
}
