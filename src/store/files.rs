//! Reading and writing whole files safely.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use toml_edit::Document;

use super::drafts;
use crate::engine::pdn::MAX_FILE_BYTES;
use crate::engine::text::{decode, printable};

fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        bail!("it is over the limit of {} MB; split it into smaller files", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

fn read_all(stream: impl Read) -> Result<Vec<u8>> {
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
    let is_absent = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
    };
    match read_text(path) {
        Err(error) if error.downcast_ref().is_some_and(is_absent) => Ok(None),
        other => other.map(Some),
    }
}

/// Makes the folder that will hold `path`, and returns it. Only its owner may enter a new one.
pub fn make_folder_for(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    Ok(folder)
}

/// Makes `folder`, and tries it with a draft.
pub fn ensure_writable(folder: &Path) -> Result<()> {
    let try_it = || drafts::write(make_folder_for(&folder.join("any"))?, &[]).map(drop);
    try_it().with_context(|| format!("cannot write in {}", folder.display()))
}

/// Afterwards the file holds all of its old text or all of the new, whenever the program dies.
pub fn replace(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        // Through a link, so that a settings file kept elsewhere stays linked.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft = drafts::write(make_folder_for(&path)?, text.as_ref())?;
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like `replace`, but false, with nothing changed, if the file exists.
pub fn create(path: &Path, text: &str) -> Result<bool> {
    let write =
        || match drafts::write(make_folder_for(path)?, text.as_bytes())?.persist_noclobber(path) {
            Ok(_) => Ok(true),
            Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            Err(failure) => Err(failure.error),
        };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// Creates a file in `folder` that is named for this moment and `label`. `announce` is told each
/// name just before it is tried.
pub fn create_dated(
    folder: &Path,
    label: &str,
    text: &str,
    announce: impl Fn(&Path),
) -> Result<PathBuf> {
    let stem = format!("{}-{label}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"));
    let mut path = folder.join(format!("{stem}.pdn"));
    for copy in 2.. {
        if !path.exists() {
            announce(&path);
            if create(&path, text)? {
                break;
            }
        }
        path = folder.join(format!("{stem}-{copy}.pdn"));
    }
    Ok(path)
}

/// Like `create`, in a folder of the user's. Nobody sweeps that, so no draft is used.
pub fn export(path: &Path, text: &str) -> Result<bool> {
    let write = || -> io::Result<bool> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let mut file = match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
            other => other?,
        };
        if let Err(error) = file.write_all(text.as_bytes()) {
            fs::remove_file(path).ok();
            return Err(error);
        }
        Ok(true)
    };
    write().with_context(|| format!("cannot create {}", path.display()))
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
