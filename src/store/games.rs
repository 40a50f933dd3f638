//! Our own folders of games: the saved ones, a file each, and work that was recovered.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::append_log::AppendLog;
use super::disk::{self, Conflict};
use super::{Folders, files};
use crate::engine::text::decode;

/// Holds the file name of the latest unfinished game, or nothing if there is none. While it is
/// missing or stale, the folder has to be searched.
const BOOKMARK: &str = "unfinished";
/// The names of the recovered files that a person has opened, and so need not be offered again.
const OPENED: AppendLog = AppendLog { file: "recovered/opened", header: "overleap opened 1" };

/// Where one game is saved, and what this program last saw there.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveFile {
    pub path: PathBuf,
    bytes: Vec<u8>,
}

impl SaveFile {
    pub fn open(path: &Path) -> Result<SaveFile> {
        Ok(SaveFile { path: path.to_owned(), bytes: files::read_bytes(path)? })
    }

    pub fn text(&self) -> String {
        decode(&self.bytes)
    }
}

/// A game as it is to be saved.
pub struct Snapshot {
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

    /// Writes `snapshot` over `earlier`. If there is none, or that file has been changed or made
    /// read-only, or stays in use, the game forks to a new one.
    pub fn save(&self, earlier: Option<&SaveFile>, snapshot: Snapshot) -> Result<SaveFile> {
        // The bookmark comes first: one that points at nothing is noticed, but a missing one is not.
        let mark = |path: &Path| {
            if snapshot.is_finished {
                self.drop_bookmark(path);
            } else {
                self.set_bookmark(&Bookmark::Game(path.to_owned()));
            }
        };
        let bytes = snapshot.text.into_bytes();
        if let Some(SaveFile { path, bytes: seen }) = earlier {
            mark(path);
            match disk::replace(&self.folders, path, seen, &bytes) {
                Err(error) if error.is::<Conflict>() => {}
                Err(_) if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) => {}
                written => return written.map(|()| SaveFile { path: path.clone(), bytes }),
            }
        }
        let wanted = self.folders.games()?.join(disk::dated(&format!("{}.pdn", snapshot.label)));
        Ok(SaveFile { path: disk::create_numbered(&self.folders, &wanted, &bytes, mark)?, bytes })
    }

    /// Every saved game, last played first.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.folders.games().map(|folder| games_in(&folder)).unwrap_or_default()
    }

    /// The saved game's path as `paths` gives it, if `path` leads to one.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        let (folder, path) = (self.folders.games().ok()?, fs::canonicalize(path).ok()?);
        Some(folder.join(path.strip_prefix(fs::canonicalize(&folder).ok()?).ok()?))
    }

    pub fn delete(&self, path: &Path) -> Result<()> {
        self.drop_bookmark(path);
        fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))
    }

    /// Removes what killed saves have left in our folders.
    pub fn sweep(&self) {
        self.folders.all().for_each(|folder| disk::sweep(&folder));
    }

    pub fn bookmark(&self) -> Bookmark {
        let name = self.folders.data(BOOKMARK).and_then(|path| files::read_text(&path));
        match (name, self.folders.games()) {
            (Ok(name), _) if name.trim().is_empty() => Bookmark::NoneUnfinished,
            (Ok(name), Ok(folder)) => Bookmark::Game(folder.join(name.trim())),
            _ => Bookmark::Unknown,
        }
    }

    /// The bookmark is only a short cut, so failing to write it is no error.
    pub fn set_bookmark(&self, bookmark: &Bookmark) {
        let name = match bookmark {
            Bookmark::Game(path) => file_name(path),
            _ => String::new(),
        };
        if let Ok(path) = self.folders.data(BOOKMARK) {
            disk::update(&self.folders, &path, |_| Ok(name.clone().into())).ok();
        }
    }

    fn drop_bookmark(&self, game: &Path) {
        if let Ok(path) = self.folders.data(BOOKMARK)
            && self.bookmark() == Bookmark::Game(game.to_owned())
        {
            fs::remove_file(path).ok();
        }
    }

    /// Keeps unsaved work in a new file of the `recovered` folder.
    pub fn recover(&self, text: &str) -> Result<PathBuf> {
        let wanted = self.folders.recovered()?.join(disk::dated("study.pdn"));
        disk::create_numbered(&self.folders, &wanted, text.as_bytes(), |_| {})
    }

    /// The recovered files that nobody has opened yet, newest first.
    pub fn unopened_recovered(&self) -> Vec<PathBuf> {
        let opened = OPENED.read(&self.folders).ok().flatten().unwrap_or_default();
        let mut paths =
            self.folders.recovered().map(|folder| games_in(&folder)).unwrap_or_default();
        paths.retain(|path| opened.lines().all(|name| name != file_name(path)));
        paths
    }

    /// Notes that a person has opened `path`, and says whether it is a recovered file. If the note
    /// cannot be written, the file is only offered again.
    pub fn note_opened(&self, path: &Path) -> bool {
        let whole = |path: &Path| fs::canonicalize(path).ok();
        let recovered = self.folders.recovered().ok().and_then(|folder| whole(&folder));
        let is_recovered = recovered.is_some() && recovered == whole(disk::folder_of(path));
        if is_recovered {
            let name = file_name(path);
            let if_new = |text: &str| text.lines().all(|known| known != name).then(|| name.clone());
            OPENED.append(&self.folders, if_new).ok();
        }
        is_recovered
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The last changed first.
fn games_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdn")) {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            found.push((modified.unwrap_or(SystemTime::UNIX_EPOCH), path));
        }
    }
    found.sort_unstable();
    found.into_iter().rev().map(|(_, path)| path).collect()
}
