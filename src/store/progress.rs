//! Which puzzles and lessons were tried, and which games need no introducing.

use std::collections::HashSet;

use anyhow::Result;

use super::append_log::AppendLog;
use super::folders::Folders;

const LOG: AppendLog = AppendLog { file: "progress.tsv", header: "overleap progress 1" };
const SOLVED: &str = "solved";
const MISSED: &str = "missed";

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub id: String,
    /// A puzzle's grade; 0 for a lesson, or a try that does not count towards the grade.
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
        let result = if self.is_solved { SOLVED } else { MISSED };
        LOG.append(folders, |_| Some(format!("{result}\t{}\t{}", self.grade, self.id)))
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
        let text = LOG.read(folders)?.unwrap_or_default();
        Ok(Progress { attempts: text.lines().filter_map(Attempt::read).collect() })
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
