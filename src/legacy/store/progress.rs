//! Which puzzles and lessons were tried. The file only grows, so two programs can share it.

use std::fs::OpenOptions;
use std::io::Write;

use anyhow::{Context, Result, bail};

use super::{Folders, files};

const FILE: &str = "progress.tsv";
const HEADER: &str = "overleap progress 1";

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub id: String,
    /// A puzzle's grade; 0 for a lesson.
    pub grade: u8,
    pub is_solved: bool,
}

#[derive(Debug, Default)]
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
        let attempt = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [result @ ("solved" | "missed"), grade, id] => Some(Attempt {
                id: id.to_owned(),
                grade: grade.parse().ok()?,
                is_solved: result == "solved",
            }),
            _ => None,
        };
        Ok(Progress { attempts: text.lines().filter_map(attempt).collect() })
    }

    pub fn is_solved(&self, id: &str) -> bool {
        self.attempts.iter().any(|attempt| attempt.is_solved && attempt.id == id)
    }

    /// It counts from now on even if it cannot be written.
    pub fn record(&mut self, folders: &Folders, attempt: Attempt) -> Result<()> {
        let line = format!(
            "{}\t{}\t{}\n",
            if attempt.is_solved { "solved" } else { "missed" },
            attempt.grade,
            attempt.id
        );
        self.attempts.push(attempt);
        Progress::load(folders)?;
        let path = folders.data(FILE)?;
        let append = || {
            files::make_folder_for(&path)?;
            let mut file = OpenOptions::new().create(true).append(true).open(&path)?;
            let header =
                if file.metadata()?.len() == 0 { format!("{HEADER}\n") } else { String::new() };
            file.write_all((header + &line).as_bytes())
        };
        append().with_context(|| format!("cannot write {}", path.display()))
    }
}
