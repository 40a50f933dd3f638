//! Finding and reading the files that people name, and saying what is wrong with one.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail};
use toml_edit::Document;

use crate::engine::pdn::MAX_FILE_BYTES;
use crate::engine::text::{decode, printable};

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        bail!("it is over the limit of {} MB; split it into smaller files", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

pub(super) fn read_all(stream: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn read_stream(stream: impl Read) -> Result<String> {
    Ok(decode(&read_all(stream)?))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_size(file.metadata()?.len())?;
        read_all(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file's text, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?))
}

/// `None` if the file does not exist.
pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    Ok(bytes_if_present(path)?.as_deref().map(decode))
}

pub fn bytes_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    let is_absent = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
    };
    match read_bytes(path) {
        Err(error) if error.downcast_ref().is_some_and(is_absent) => Ok(None),
        other => other.map(Some),
    }
}

/// The line, counting from 1, on which `span` starts in `text`.
pub fn line_of(text: &str, span: Option<Range<usize>>) -> usize {
    let before = text.bytes().take(span.unwrap_or_default().start);
    1 + before.filter(|&byte| byte == b'\n').count()
}

/// Why a text is not TOML, in the parser's words.
#[derive(Clone, Debug, PartialEq)]
pub struct BadToml {
    pub line: usize,
    pub message: String,
}

pub fn parse_toml(text: &str) -> Result<Document<&str>, BadToml> {
    Document::parse(text).map_err(|error| BadToml {
        line: line_of(text, error.span()),
        message: printable(error.message()),
    })
}

/// An error for a narrow line: the root cause comes first, where it cannot be cut off.
pub fn cause_first(error: &anyhow::Error) -> String {
    let root = error.root_cause();
    let mut cause = root.to_string();
    if let Some(code) = root.downcast_ref().and_then(io::Error::raw_os_error) {
        cause = cause.replace(&format!(" (os error {code})"), "");
    }
    if error.chain().count() > 1 { format!("{cause} ({error})") } else { cause }
}

/// A path as it is typed, or dropped on a terminal: perhaps quoted or escaped, perhaps from `~`.
pub fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim();
    let words =
        (!is_separator('\\') && typed.contains('\\')).then(|| shlex::split(typed)).flatten();
    let typed = match words.as_deref() {
        Some([unescaped]) => unescaped,
        _ => typed.trim_matches(['\'', '"']),
    };
    let from_home = typed.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator));
    match (from_home, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
