//! A file of lines under a header, which only grows, so that two programs can share it.

use anyhow::{Result, ensure};

use super::folders::Folders;
use super::{disk, files};
use crate::engine::text::decode;

pub struct AppendLog {
    /// Its name in the data folder.
    pub file: &'static str,
    /// The first line, which names the format.
    pub header: &'static str,
}

impl AppendLog {
    /// `None` if the file is missing or empty. It fails if the file is damaged or newer.
    pub fn read(&self, folders: &Folders) -> Result<Option<String>> {
        let text = files::bytes_if_present(&folders.data(self.file)?)?.as_deref().map(decode_lines);
        let text = text.filter(|text| !text.trim().is_empty());
        text.map(|text| self.check_header(&text).map(|()| text)).transpose()
    }

    /// Adds the lines that `more` gives, when shown the text so far. It fails as `read` does.
    pub fn append<Lines: IntoIterator<Item = String>>(
        &self,
        folders: &Folders,
        more: impl Fn(&str) -> Lines,
    ) -> Result<()> {
        disk::update(folders, &folders.data(self.file)?, |old| {
            let old = old.map(decode_lines).filter(|text| !text.trim().is_empty());
            let mut text = old.unwrap_or_else(|| self.header.to_owned());
            self.check_header(&text)?;
            if !text.ends_with('\n') {
                text.push('\n');
            }
            let lines = more(&text);
            text.extend(lines.into_iter().map(|line| line + "\n"));
            Ok(text.into_bytes())
        })
    }

    fn check_header(&self, text: &str) -> Result<()> {
        // A spreadsheet pads the header with tabs.
        ensure!(
            text.lines().next().map(str::trim_end) == Some(self.header),
            "{} is damaged or from a newer Overleap, and is left as it is",
            self.file
        );
        Ok(())
    }
}

/// Each line is decoded by itself, since a spreadsheet and Overleap may each have written some.
/// UTF-16, which has zero bytes, cannot be split before it is decoded.
fn decode_lines(bytes: &[u8]) -> String {
    let is_utf16 = bytes.contains(&0);
    bytes.split_inclusive(|&byte| byte == b'\n' && !is_utf16).map(decode).collect()
}
