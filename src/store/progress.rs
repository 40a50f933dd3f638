//! Which puzzles and lessons were tried, and which games need no introducing.
//!
//! The file only grows, so two programs can share it.

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files;
use super::folders::Folders;

const FILE: &str = "progress.tsv";
const HEADER: &str = "overleap progress 1";
const SOLVED: &str = "solved";
const MISSED: &str = "missed";

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub id: String,
    /// A puzzle's grade; 0 for a lesson.
    pub grade: u8,
    pub is_solved: bool,
}

impl Attempt {
    fn read(line: &str) -> Option<Attempt> {
        let [result @ (SOLVED | MISSED), grade, id] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Attempt { id: id.to_owned(), grade: grade.parse().ok()?, is_solved: result == SOLVED })
    }

    /// Adds it to the file, unless that is damaged or newer.
    pub fn record(&self, folders: &Folders) -> Result<()> {
        Progress::load(folders)?;
        let path = folders.data(FILE)?;
        self.append_to(&path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn append_to(&self, path: &Path) -> io::Result<()> {
        files::make_folder_for(path)?;
        let mut file = OpenOptions::new().create(true).append(true).open(path)?;
        let result = if self.is_solved { SOLVED } else { MISSED };
        let mut text = format!("{result}\t{}\t{}\n", self.grade, self.id);
        if file.metadata()?.len() == 0 {
            text = format!("{HEADER}\n{text}");
        }
        file.write_all(text.as_bytes())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Oldest first.
    pub attempts: Vec<Attempt>,
}

impl Progress {
    /// Lines that make no sense are passed over, and stay in the file.
    pub fn load(folders: &Folders) -> Result<Progress> {
        let path = folders.data(FILE)?;
        let text = files::read_if_present(&path)?.unwrap_or_default();
        if text.lines().next().is_some_and(|first| first != HEADER) {
            bail!("{} is damaged or from a newer Overleap, and is left as it is", path.display());
        }
        Ok(Progress { attempts: text.lines().filter_map(Attempt::read).collect() })
    }

    /// How many different things have been solved, of those whose ids are wanted.
    pub fn solved(&self, is_wanted: impl Fn(&str) -> bool) -> usize {
        let solved =
            self.attempts.iter().filter(|attempt| attempt.is_solved && is_wanted(&attempt.id));
        solved.map(|attempt| &attempt.id).collect::<HashSet<_>>().len()
    }

    pub fn is_solved(&self, id: &str) -> bool {
        self.attempts.iter().any(|attempt| attempt.is_solved && attempt.id == id)
    }
}
