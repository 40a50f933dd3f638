//! Someone's file of games. It is written only on request, and then only where a game has changed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::files;
use super::splice::spliced;
use crate::engine::text::decode;

#[derive(Clone, Debug)]
pub struct Rewrite {
    /// In the text as it was first read.
    pub span: Range<usize>,
    pub game: String,
    /// The game, with whatever keeps it apart from its neighbours.
    pub padded: String,
}

#[derive(Debug)]
pub struct PdnFile {
    /// As the person knows it.
    pub name: String,
    /// `None` for a text that came some other way.
    pub path: Option<PathBuf>,
    /// As it was first read. Places in it stay true however often it is written.
    pub text: String,
    bytes: Vec<u8>,
    /// By where each starts.
    rewrites: Mutex<BTreeMap<usize, Rewrite>>,
}

impl PdnFile {
    pub fn open(name: String, path: &Path) -> Result<PdnFile> {
        let bytes = files::read_bytes(path)?;
        // A pipe can be read only once.
        let path = path.is_file().then(|| path.to_owned());
        Ok(PdnFile { path, text: decode(&bytes), bytes, ..PdnFile::of_text(name, String::new()) })
    }

    pub fn of_text(name: impl Into<String>, text: String) -> PdnFile {
        PdnFile {
            name: name.into(),
            path: None,
            text,
            bytes: Vec::new(),
            rewrites: Mutex::default(),
        }
    }

    /// The game that now stands in place of the one that started here.
    pub fn rewritten(&self, start: usize) -> Option<String> {
        self.rewrites.lock().get(&start).map(|rewrite| rewrite.game.clone())
    }

    /// It is refused if anything else has changed the file.
    pub fn rewrite(&self, rewrite: Rewrite) -> Result<()> {
        let path = self.path.as_deref().context("it is not in a file")?;
        let mut rewrites = self.rewrites.lock().clone();
        let is_untouched = files::read_bytes(path)? == self.bytes_with(&rewrites);
        ensure!(is_untouched, "another program has changed the file");
        rewrites.insert(rewrite.span.start, rewrite);
        files::replace(path, self.bytes_with(&rewrites))?;
        *self.rewrites.lock() = rewrites;
        Ok(())
    }

    fn bytes_with(&self, rewrites: &BTreeMap<usize, Rewrite>) -> Vec<u8> {
        let changes = rewrites.values().map(|rewrite| (rewrite.span.clone(), &*rewrite.padded));
        spliced(&self.bytes, changes)
    }
}
