//! Reading and writing whole files safely.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;
use toml_edit::Document;

use crate::engine::pdn::MAX_FILE_BYTES;
use crate::engine::text::{decode, printable};

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        bail!("it is over the limit of {} MB; split it into smaller files", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

pub fn read_stream(stream: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(decode(&bytes))
}

/// A file's text, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        read_stream(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// `None` if the file does not exist.
pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    let is_absent = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
    };
    match read_text(path) {
        Err(error) if error.downcast_ref().is_some_and(is_absent) => Ok(None),
        other => other.map(Some),
    }
}

/// `text`, flushed to disk beside where `path` will be.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened like any other file, so that the user's umask decides who may read it.
    let mut draft =
        tempfile::Builder::new().prefix(".draft").make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

/// Afterwards the file holds all of its old text or all of the new, whenever the program dies.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        // Through a link, so that a settings file kept elsewhere stays linked.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = draft(&path, text)?;
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like `replace`, but never over an existing file.
pub fn create(path: &Path, text: &str) -> Result<()> {
    let write =
        || draft(path, text)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error);
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// "line 3": where `span` starts in `text`.
pub fn line_of(text: &str, span: Option<Range<usize>>) -> String {
    let before = text.bytes().take(span.unwrap_or_default().start);
    format!("line {}", 1 + before.filter(|&byte| byte == b'\n').count())
}

/// The error names the line.
pub fn parse_toml(text: &str) -> Result<Document<&str>, String> {
    Document::parse(text)
        .map_err(|error| format!("{}: {}", line_of(text, error.span()), printable(error.message())))
}

/// An error for a narrow line: the root cause comes first, where it cannot be cut off.
pub fn cause_first(error: &anyhow::Error) -> String {
    let cause = error.root_cause().to_string();
    let cause = cause.split(" (os error").next().unwrap_or_default();
    if error.chain().count() > 1 { format!("{cause} ({error})") } else { cause.to_owned() }
}
