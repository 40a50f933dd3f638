//! The file of a match's games.
//!
//! Its first game has a tag with a checksum of all the rest of the file. A later match replaces the
//! file only if that still fits, and so never takes anyone's notes with it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Folders;
use super::disk::{self, Conflict};
use crate::engine::text::decode;

const CHECKSUM_TAG: &str = "[OverleapChecksum ";
/// The file is written whole, so a fast match skips writes to spend at most this share on them.
const WRITING_SHARE: u32 = 10;

pub struct MatchFile {
    folders: Folders,
    path: PathBuf,
    /// A pipe or a device, which is sent each game as it comes.
    stream: Option<File>,
    games: String,
    on_disk: String,
    next_write: Instant,
}

impl MatchFile {
    /// Empties the file of an earlier match, and refuses any other.
    pub fn create(folders: &Folders, path: &Path) -> Result<MatchFile> {
        let mut stream = None;
        if path.exists() && !path.is_file() {
            stream = Some(File::create(path).with_context(|| cannot_write(path))?);
        } else {
            disk::update(folders, path, |old| {
                let old = old.map(decode).unwrap_or_default();
                ensure!(
                    old.trim().is_empty() || is_untouched(&old),
                    "it holds something other than a match, or someone has changed it; give another name"
                );
                Ok(Vec::new())
            })?;
        }
        Ok(MatchFile {
            folders: folders.clone(),
            path: path.to_owned(),
            stream,
            games: String::new(),
            on_disk: String::new(),
            next_write: Instant::now(),
        })
    }

    /// Adds a game's PDN. It returns what `flush` does.
    pub fn add(&mut self, game: &str) -> Result<Option<PathBuf>> {
        if let Some(stream) = &mut self.stream {
            return writeln!(stream, "{game}")
                .map(|()| None)
                .with_context(|| cannot_write(&self.path));
        }
        self.games.extend([game, "\n"]);
        if Instant::now() < self.next_write { Ok(None) } else { self.flush() }
    }

    /// If someone has changed the file meanwhile, the games go to a new one, which is returned.
    pub fn flush(&mut self) -> Result<Option<PathBuf>> {
        if self.games.is_empty() {
            return Ok(None);
        }
        let started = Instant::now();
        let text = with_checksum(&self.games);
        let mut fork = None;
        match disk::replace(&self.folders, &self.path, self.on_disk.as_bytes(), text.as_bytes()) {
            Err(error) if error.is::<Conflict>() => {
                self.path =
                    disk::create_numbered(&self.folders, &self.path, text.as_bytes(), |_| {})?;
                fork = Some(self.path.clone());
            }
            written => written?,
        }
        self.on_disk = text;
        self.next_write = started + started.elapsed() * WRITING_SHARE;
        Ok(fork)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The tag goes last among the first game's, which a blank line ends.
fn with_checksum(games: &str) -> String {
    let (tags, rest) = games.split_once("\n\n").unwrap_or((games, ""));
    format!("{tags}\n{CHECKSUM_TAG}\"{:08x}\"]\n\n{rest}", crc32fast::hash(games.as_bytes()))
}

fn is_untouched(text: &str) -> bool {
    let games: String =
        text.split_inclusive('\n').filter(|line| !line.starts_with(CHECKSUM_TAG)).collect();
    with_checksum(&games) == text
}
