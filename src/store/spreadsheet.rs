//! Tables for a spreadsheet, as CSV.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Folders, disk, files};
use crate::engine::text::{decode, printable};

/// Without it, Excel does not read a file as UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A name that a spreadsheet would take for a formula, a number or a date gets an apostrophe first.
pub fn as_text(name: &str) -> String {
    let name = printable(name);
    let is_at_risk =
        name.starts_with(|first: char| "=+-@".contains(first) || first.is_ascii_digit());
    if is_at_risk { format!("'{name}") } else { name }
}

pub struct Spreadsheet {
    path: PathBuf,
    /// Every heading that such a table can have.
    headings: Vec<&'static str>,
}

impl Spreadsheet {
    /// Fails now, before any long work, if `write` would be refused.
    pub fn reserve(
        folders: &Folders,
        path: &Path,
        headings: &[&'static str],
    ) -> Result<Spreadsheet> {
        let sheet = Spreadsheet { path: path.to_owned(), headings: headings.to_vec() };
        let check = || match path.is_file() {
            true => sheet.ensure_ours(&files::read_bytes(path)?),
            false => disk::ensure_writable(folders, disk::folder_of(path)),
        };
        check().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(sheet)
    }

    /// A column that we do not write may hold someone's marks.
    fn ensure_ours(&self, old: &[u8]) -> Result<()> {
        let old = decode(old);
        let mut headings = old.lines().take(1).flat_map(|line| line.split(','));
        ensure!(
            headings.all(|heading| self.headings.contains(&heading)),
            "it holds something other than an earlier table of this kind; give another name"
        );
        Ok(())
    }

    /// The first of `rows` has the headings.
    pub fn write(&self, folders: &Folders, rows: &[Vec<String>]) -> Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        rows.iter().try_for_each(|row| table.write_record(row))?;
        let table = table.into_inner()?;
        disk::update(folders, &self.path, |old| {
            self.ensure_ours(old.unwrap_or_default())?;
            Ok([if table.is_ascii() { &[] } else { BYTE_ORDER_MARK }, &table].concat())
        })
    }
}
