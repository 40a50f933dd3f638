//! Which puzzles and lessons each person has tried, and which games need no introducing.

use std::collections::HashSet;

use anyhow::Result;

use super::append_log::AppendLog;
use super::folders::Folders;
use super::people::Person;
use crate::engine::{GameKind, Name, Seat};

const LOG: AppendLog = AppendLog { file: "progress.tsv", header: "overleap progress 1" };
const SOLVED: &str = "solved";
const MISSED: &str = "missed";
const PLAYED: &str = "played/";

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub id: String,
    /// A puzzle's grade; 0 for a lesson, or a try that does not count towards the grade.
    pub grade: u8,
    pub is_solved: bool,
}

impl Attempt {
    /// The note that a person has played this game, and so needs no introduction to it.
    pub fn of_playing(kind: GameKind) -> Attempt {
        Attempt { id: format!("{PLAYED}{kind}"), grade: 0, is_solved: true }
    }
}

/// A line of the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The person's name at the time. `None` in a line from before each person had their own.
    pub by: Option<Option<Name>>,
    pub attempt: Attempt,
}

impl Entry {
    fn read(line: &str) -> Option<Entry> {
        let mut fields = line.split('\t');
        let result = fields.next().filter(|result| [SOLVED, MISSED].contains(result))?;
        let (grade, mut id) = (fields.next()?.parse().ok()?, fields.next()?);
        let seat = fields.next().and_then(|seat| seat.parse::<Seat>().ok());
        let mut by = seat.map(|seat| seat.name().cloned());
        // Migration: these lines were each person's already, with any name at the end of the id.
        if let (None, Some(rest)) = (&by, id.strip_prefix(PLAYED)) {
            let (game, name) = rest.split_once('/').unwrap_or((rest, ""));
            (id, by) = (&id[..PLAYED.len() + game.len()], Some(Name::new(name)));
        }
        Some(Entry {
            by,
            attempt: Attempt { id: id.to_owned(), grade, is_solved: result == SOLVED },
        })
    }

    /// Adds it to the file, unless that is damaged or newer.
    pub fn record(&self, folders: &Folders) -> Result<()> {
        let Attempt { id, grade, is_solved } = &self.attempt;
        let result = if *is_solved { SOLVED } else { MISSED };
        let by = self.by.clone().map(|name| Seat::Human(name).to_string()).unwrap_or_default();
        LOG.append(folders, |_| Some(format!("{result}\t{grade}\t{id}\t{by}")))
    }
}

/// Everyone's entries, oldest first. Lines that make no sense are passed over, and stay in the file.
pub fn load(folders: &Folders) -> Result<Vec<Entry>> {
    Ok(LOG.read(folders)?.unwrap_or_default().lines().filter_map(Entry::read).collect())
}

/// One person's attempts.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Oldest first.
    pub attempts: Vec<Attempt>,
}

impl Progress {
    /// Entries that are nobody's go to whoever answers to `heir`.
    pub fn of(person: &Person, entries: &[Entry], heir: Option<&Name>) -> Progress {
        let is_own =
            |entry: &&Entry| person.answers_to(entry.by.as_ref().map_or(heir, Option::as_ref));
        Progress {
            attempts: entries.iter().filter(is_own).map(|own| own.attempt.clone()).collect(),
        }
    }

    /// How many different things have been solved, of those whose ids are wanted.
    pub fn solved(&self, is_wanted: impl Fn(&str) -> bool) -> usize {
        let solved =
            self.attempts.iter().filter(|attempt| attempt.is_solved && is_wanted(&attempt.id));
        solved.map(|attempt| &attempt.id).collect::<HashSet<_>>().len()
    }

    pub fn tries(&self, id: &str) -> usize {
        self.attempts.iter().filter(|attempt| attempt.id == id).count()
    }

    pub fn is_solved(&self, id: &str) -> bool {
        self.attempts.iter().any(|attempt| attempt.is_solved && attempt.id == id)
    }
}
