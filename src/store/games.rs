//! The folder of saved games: one PDN file each, and a note of the latest unfinished one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::{Folders, files};

const GAMES: &str = "games";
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Bookmark {
    Game(PathBuf),
    NoneUnfinished,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Shelf {
    folders: Folders,
}

impl Shelf {
    pub fn new(folders: &Folders) -> Shelf {
        Shelf { folders: folders.clone() }
    }

    /// Writes `text` over `earlier`. If there is none, or anything else has changed that file in
    /// the meantime, it goes to a new file with `label` in its name.
    pub fn save(
        &self,
        earlier: Option<&SaveFile>,
        label: &str,
        text: String,
        is_finished: bool,
    ) -> Result<SaveFile> {
        let folder = self.folders.data(GAMES)?;
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        // Makes looking and replacing one step. A file system without locks still gets the look.
        let lock = File::create(self.folders.data("lock")?).ok();
        lock.as_ref().map(File::lock);

        let is_untouched =
            |file: &&SaveFile| files::read_text(&file.path).is_ok_and(|found| found == file.text);
        let own_path = earlier.filter(is_untouched).map(|file| file.path.clone());
        let path = own_path.clone().unwrap_or_else(|| {
            let stamp = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S").to_string();
            let name = |copy| {
                folder.join(if copy == 1 {
                    format!("{stamp}-{label}.pdn")
                } else {
                    format!("{stamp}-{label}-{copy}.pdn")
                })
            };
            (1..).map(name).find(|path| !path.exists()).unwrap_or_default()
        });
        // The bookmark goes first: one that points at nothing is noticed, but a missing game is not.
        if is_finished {
            self.drop_bookmark(&path);
        } else {
            self.set_bookmark(&Bookmark::Game(path.clone()));
        }
        if own_path.is_some() {
            files::replace(&path, &text)
        } else {
            files::create(&path, &text)
        }?;
        Ok(SaveFile { path, text })
    }

    pub fn bookmark(&self) -> Bookmark {
        let name = self.folders.data(BOOKMARK).and_then(|path| files::read_text(&path));
        match (name.as_deref().map(str::trim), self.folders.data(GAMES)) {
            (Ok(""), _) => Bookmark::NoneUnfinished,
            (Ok(name), Ok(folder)) => Bookmark::Game(folder.join(name)),
            _ => Bookmark::Unknown,
        }
    }

    /// Whether the latest unfinished game can probably be found without searching the folder.
    pub fn has_bookmark(&self) -> bool {
        self.bookmark() != Bookmark::Unknown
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
            files::replace(&path, &name).ok();
        }
    }

    /// Every saved game, last played first.
    pub fn paths(&self) -> Vec<PathBuf> {
        let entries = self
            .folders
            .data(GAMES)
            .ok()
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten();
        let mut found: Vec<(SystemTime, PathBuf)> = entries
            .flatten()
            .filter(|entry| {
                entry.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdn"))
            })
            .map(|entry| {
                (
                    entry
                        .metadata()
                        .and_then(|about| about.modified())
                        .unwrap_or(SystemTime::UNIX_EPOCH),
                    entry.path(),
                )
            })
            .collect();
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.into_iter().map(|(_, path)| path).collect()
    }

    fn drop_bookmark(&self, path: &Path) {
        if self.bookmark() == Bookmark::Game(path.to_owned()) {
            self.folders.data(BOOKMARK).map(fs::remove_file).ok();
        }
    }

    pub fn delete(&self, path: &Path) -> Result<()> {
        self.drop_bookmark(path);
        fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))
    }
}
