//! A file of lines under a header, which only grows, so that two programs can share it.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::files;
use super::folders::Folders;

pub struct AppendLog {
    /// In the data folder.
    pub file: &'static str,
    /// Names the format.
    pub header: &'static str,
}

impl AppendLog {
    /// `None` if there is no file.
    pub fn read(&self, folders: &Folders) -> Result<Option<String>> {
        let path = folders.data(self.file)?;
        let text = files::read_if_present(&path)?;
        if text
            .as_ref()
            .and_then(|text| text.lines().next())
            .is_some_and(|first| first != self.header)
        {
            bail!("{} is damaged or from a newer Overleap, and is left as it is", path.display());
        }
        Ok(text)
    }

    /// Fails if the file is damaged or newer.
    pub fn append(&self, folders: &Folders, line: &str) -> Result<()> {
        let text = self.read(folders)?.unwrap_or_default();
        let start = match text.chars().last() {
            None => format!("{}\n", self.header),
            Some('\n') => String::new(),
            // An editor may have dropped the last line's end.
            Some(_) => "\n".to_owned(),
        };
        let path = folders.data(self.file)?;
        append_to(&path, &format!("{start}{line}\n"))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn append_to(path: &Path, text: &str) -> io::Result<()> {
    files::make_folder_for(path)?;
    OpenOptions::new().create(true).append(true).open(path)?.write_all(text.as_bytes())
}
