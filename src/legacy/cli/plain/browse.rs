//! Stepping through a PDN file in plain mode.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::Console;
use crate::legacy::engine::ai::Level;
use crate::legacy::engine::coach::hint::written;
use crate::legacy::engine::pdn::{self, Entry, Play, Reading};
use crate::legacy::engine::{Position, Seat, Side};
use crate::legacy::play::{Session, words};

const HELP: &str =
    "Type a game's number, or next, back, board, play, find and a name, list, help or quit.";

impl<I: BufRead, O: Write> Console<I, O> {
    /// Returns a game to play on from, if one is asked for.
    pub fn browse(&mut self, text: &str) -> Result<Option<Session>> {
        self.list(text, "")?;
        self.say(HELP)?;
        let Some(mut reading) = pdn::read(text).next() else { return Ok(None) };
        let mut shown = 0;
        while let Some(line) = self.ask()? {
            let entries = &reading.record.main.entries;
            let game = reading.record.game_of(entries[..shown].iter().map(|entry| entry.play));
            match (line.as_str(), line.parse::<usize>()) {
                (_, Ok(number)) => match pdn::read(text).nth(number.wrapping_sub(1)) {
                    Some(chosen) => {
                        (reading, shown) = (chosen, 0);
                        self.introduce(number, &reading)?;
                    }
                    None => self.say(format!("There is no game {number}."))?,
                },
                ("next" | "n", _) if shown < entries.len() => {
                    self.tell(game.position(), &entries[shown])?;
                    shown += 1;
                }
                ("next" | "n", _) => self.say(format!(
                    "The end. Result: {}.",
                    reading.record.tag("Result").unwrap_or("*")
                ))?,
                ("back" | "b", _) => {
                    shown = shown.saturating_sub(1);
                    self.say(format!("Back to {shown} plies played."))?;
                }
                ("board", _) => self.show_board(game.position())?,
                ("list", _) => self.list(text, "")?,
                ("play", _) => {
                    let seats = Side::BOTH.map(|side| {
                        if side == game.side() {
                            Seat::Human
                        } else {
                            Seat::Computer(Level::Casual)
                        }
                    });
                    return Ok(Some(Session::new(game.refereed(), seats, None, None)));
                }
                _ if let Some(wanted) = line.strip_prefix("find ") => self.list(text, wanted)?,
                _ => self.say(HELP)?,
            }
        }
        Ok(None)
    }

    fn list(&mut self, text: &str, wanted: &str) -> Result<()> {
        let headlines = (1..)
            .zip(pdn::read(text))
            .map(|(number, reading)| format!("{number}. {}", reading.record.headline()));
        headlines
            .filter(|headline| headline.to_lowercase().contains(wanted))
            .try_for_each(|headline| self.say(headline))
    }

    fn introduce(&mut self, number: usize, reading: &Reading) -> Result<()> {
        let record = &reading.record;
        self.say(format!(
            "Game {number}: {}, {} plies. {}",
            record.headline(),
            record.plies(),
            record.main.preface
        ))?;
        reading
            .error
            .iter()
            .chain(&reading.warnings)
            .try_for_each(|problem| self.say(format!("Note: {problem}.")))
    }

    fn tell(&mut self, before: &Position, entry: &Entry) -> Result<()> {
        let event = match entry.play {
            Play::Move(legal) => words::sentence(before, legal),
            Play::SetUp(position) => format!("The board is set to {position}."),
        };
        self.say(format!("{event} {} {}", entry.sign(), entry.comment))?;
        entry
            .variations
            .iter()
            .try_for_each(|variation| self.say(format!("Or: {}", written(&variation.moves()))))
    }
}
