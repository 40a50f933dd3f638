//! One game's place in a file, from which it can be read again, and where it can be written back.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::engine::Game;
use crate::engine::pdn::{self, Location, Reading};
use crate::store::pdn_file::{PdnFile, Rewrite};

/// Games with no tags are told apart by their neighbours, so a change can reach some way down.
const GAMES_CHECKED: usize = 20;

#[derive(Clone)]
pub struct FileGame {
    pub file: Arc<PdnFile>,
    location: Location,
    /// Where the game before it starts.
    previous: Option<usize>,
}

impl FileGame {
    /// Every game as it was when the file was opened.
    pub fn all(file: &Arc<PdnFile>) -> impl Iterator<Item = (FileGame, Reading)> {
        let mut previous = None;
        pdn::read(&file.text).map(move |reading| {
            let previous = previous.replace(reading.span.start);
            (FileGame { file: file.clone(), location: reading.location, previous }, reading)
        })
    }

    /// This game as it was first read, and those after it.
    fn originals(&self) -> impl Iterator<Item = Reading> {
        pdn::read_from(&self.file.text, self.location)
    }

    /// As it now stands.
    pub fn read(&self) -> Option<Reading> {
        let original = self.originals().next()?;
        match self.file.rewritten(original.span.start) {
            Some(text) => pdn::read(&text).next(),
            None => Some(original),
        }
    }

    /// It waits for the disk.
    pub fn write(&self, game: &Game) -> Result<()> {
        let mut originals = self.originals();
        let span = originals.next().context("the game is not in the file")?.span;
        let (later, next_end) = originals
            .take(GAMES_CHECKED)
            .fold((0, None), |(count, _), next| (count + 1, Some(next.span.end)));
        let before = &self.file.text[self.previous.unwrap_or(span.start)..span.start];
        let after = &self.file.text[span.end..next_end.unwrap_or(span.end)];

        let written = pdn::write(game);
        let lead = blank_line_less(before.chars().rev());
        let trail = blank_line_less(after.chars());
        // The game above may have no end of its own, and would then run into these tags.
        let mut forms = ["", "*\n\n"]
            .into_iter()
            .map(|end| format!("{lead}{end}{}{trail}", written.trim_end()));
        let stands_apart = |padded: &String| {
            let readings: Vec<Reading> = pdn::read(&format!("{before}{padded}{after}")).collect();
            let place = usize::from(self.previous.is_some());
            readings.len() == place + 1 + later
                && pdn::write(&readings[place].game).starts_with(&written)
        };
        let padded = forms
            .find(stands_apart)
            .context("the games beside it would no longer be told apart")?;
        self.file.rewrite(Rewrite { span, game: written, padded })
    }
}

/// What makes a blank line of the line ends with which `neighbour` starts, if there is one.
fn blank_line_less(neighbour: impl Iterator<Item = char>) -> String {
    let mut neighbour = neighbour.peekable();
    if neighbour.peek().is_none() {
        return String::new();
    }
    "\n".repeat(2 - neighbour.take(2).take_while(|&letter| letter == '\n').count())
}
