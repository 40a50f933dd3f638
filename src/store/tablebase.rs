//! The folder of the six-piece tablebase, with a file for each mix of pieces.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Result;

use super::folders::Folders;
use super::{disk, files};
use crate::engine::sets::tablebase::{Flaw, Material, Source};

#[derive(Clone, Debug)]
pub struct TablebaseFolder {
    pub path: PathBuf,
    pub folders: Folders,
}

impl TablebaseFolder {
    pub fn of(folders: &Folders) -> Result<TablebaseFolder> {
        Ok(TablebaseFolder { path: folders.tables()?, folders: folders.clone() })
    }

    pub fn file(&self, material: Material) -> PathBuf {
        self.path.join(format!("{material}.table"))
    }

    /// Fails now, and not after the first table has been worked out.
    pub fn prepare(&self) -> Result<()> {
        disk::ensure_writable(&self.folders, &self.path)
    }

    pub fn write(&self, material: Material, bytes: &[u8]) -> Result<()> {
        disk::update(&self.folders, &self.file(material), |_| Ok(bytes.to_vec()))
    }
}

impl Source for TablebaseFolder {
    fn exists(&self) -> bool {
        let is_table =
            |entry: fs::DirEntry| entry.path().extension().is_some_and(|end| end == "table");
        fs::read_dir(&self.path).is_ok_and(|entries| entries.flatten().any(is_table))
    }

    fn read(&self, material: Material) -> Result<Vec<u8>, Flaw> {
        files::read_bytes(&self.file(material)).map_err(|error| {
            match error.downcast_ref().map(std::io::Error::kind) {
                Some(ErrorKind::NotFound | ErrorKind::NotADirectory) => Flaw::Missing,
                _ => Flaw::Unreadable(error.root_cause().to_string()),
            }
        })
    }
}
