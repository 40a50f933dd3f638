//! The folder of saved games: one PDN file each, and a note of the latest unfinished one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::drafts::FileLock;
use super::{Folders, files};

/// Holds the file name of the latest unfinished game, or nothing if there is none. While it is
/// missing or stale, the folder has to be searched.
const BOOKMARK: &str = "unfinished";

/// Where one game is saved, and what this program last saw there.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveFile {
    pub path: PathBuf,
    text: String,
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<SaveFile> {
        Ok(SaveFile { path: path.to_owned(), text: files::read_text(path)? })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn is_untouched(&self) -> bool {
        files::read_text(&self.path).is_ok_and(|found| found == self.text)
    }
}

/// A game as it is to be saved.
pub struct Version {
    pub text: String,
    /// Goes into the name of a new file.
    pub label: &'static str,
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Bookmark {
    Game(PathBuf),
    NoneUnfinished,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct GameStore {
    folders: Folders,
}

impl GameStore {
    pub fn new(folders: &Folders) -> GameStore {
        GameStore { folders: folders.clone() }
    }

    /// Writes `version` over `earlier`. If there is none, or anything else has changed that file or
    /// is changing it now, it goes to a new file. So no program ever waits for another.
    pub fn save(&self, earlier: Option<&SaveFile>, version: Version) -> Result<SaveFile> {
        let path = match earlier {
            Some(earlier) if self.replace(earlier, &version)? => earlier.path.clone(),
            _ => self.create(&version)?,
        };
        Ok(SaveFile { path, text: version.text })
    }

    /// False if the file is no longer ours to replace.
    fn replace(&self, earlier: &SaveFile, version: &Version) -> Result<bool> {
        // The claim makes looking and replacing one step.
        let Ok(Some(_lock)) = FileLock::on(&earlier.path) else { return Ok(false) };
        if !earlier.is_untouched() {
            return Ok(false);
        }
        self.mark(&earlier.path, version);
        files::replace(&earlier.path, &version.text)?;
        Ok(true)
    }

    fn create(&self, version: &Version) -> Result<PathBuf> {
        let mark = |path: &Path| self.mark(path, version);
        files::create_dated(&self.folders.games()?, version.label, &version.text, mark)
    }

    /// Comes before the game itself: a bookmark that points at nothing is noticed, but a game
    /// without one is not.
    fn mark(&self, path: &Path, version: &Version) {
        if version.is_finished {
            self.drop_bookmark(path);
        } else {
            self.set_bookmark(&Bookmark::Game(path.to_owned()));
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        let name = self.folders.data(BOOKMARK).and_then(|path| files::read_text(&path));
        match (name, self.folders.games()) {
            (Ok(name), _) if name.trim().is_empty() => Bookmark::NoneUnfinished,
            (Ok(name), Ok(folder)) => Bookmark::Game(folder.join(name.trim())),
            _ => Bookmark::Unknown,
        }
    }

    /// Only a short cut, so failing to write it is no error.
    pub fn set_bookmark(&self, bookmark: &Bookmark) {
        let name = match bookmark {
            Bookmark::Game(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            _ => "".into(),
        };
        if let Ok(path) = self.folders.data(BOOKMARK)
            && self.bookmark() != *bookmark
        {
            files::replace(&path, name.as_bytes()).ok();
        }
    }

    fn drop_bookmark(&self, game: &Path) {
        if let Ok(path) = self.folders.data(BOOKMARK)
            && self.bookmark() == Bookmark::Game(game.to_owned())
        {
            fs::remove_file(path).ok();
        }
    }

    /// Every saved game, last played first.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Ok(Ok(entries)) = self.folders.games().map(fs::read_dir) else { return Vec::new() };
        let mut found = Vec::new();
        for entry in entries.flatten() {
            let path = entry.path();
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdn")) {
                let modified = entry.metadata().and_then(|about| about.modified());
                found.push((modified.unwrap_or(SystemTime::UNIX_EPOCH), path));
            }
        }
        found.sort_unstable();
        found.into_iter().rev().map(|(_, path)| path).collect()
    }

    pub fn delete(&self, path: &Path) -> Result<()> {
        self.drop_bookmark(path);
        fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))
    }
}
