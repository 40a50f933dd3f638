//! Drafts: the temporary files through which every other file is written.
//!
//! Whoever uses one holds a lock on it, and the system drops that lock when a program dies. So a
//! draft that can be locked was left by a killed save, and may be removed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = ".draft";

/// On a file system without locks, everyone succeeds.
fn lock_at_once(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// `text`, flushed to disk in `folder`.
pub fn write(folder: &Path, text: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = loop {
        // Opened like any other file, so that the user's umask decides who may read it.
        let draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .make_in(folder, |name| File::create_new(name))?;
        // Another program's sweep may have come between creating and locking.
        if lock_at_once(draft.as_file()) && draft.path().exists() {
            break draft;
        }
    };
    draft.as_file_mut().write_all(text)?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

/// The sole right to replace one file, until it is dropped.
pub struct FileLock {
    path: PathBuf,
    _lock: File,
}

impl FileLock {
    /// `None` while another program is replacing `file`. It never waits.
    pub fn on(file: &Path) -> io::Result<Option<FileLock>> {
        let name = file.file_name().unwrap_or_default().to_string_lossy().replace('.', "-");
        let path = file.with_file_name(format!("{PREFIX}-{name}"));
        let lock = File::create(&path)?;
        Ok(lock_at_once(&lock).then(|| FileLock { path, _lock: lock }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Removes the drafts in `folder` that nobody is using.
pub fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let path = entry.path();
        let is_draft = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && path.extension().is_none()
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_draft
            && let Ok(draft) = File::open(&path)
            && lock_at_once(&draft)
        {
            fs::remove_file(&path).ok();
        }
    }
}
