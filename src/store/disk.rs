//! The one way to the disk. Every file is written by `update`, under a lock on that file.
//!
//! The new bytes go to a draft, which is flushed and then renamed over the file, so that a killed
//! program leaves the old file or the new one. Where a rename would change more than the bytes, as
//! by splitting hard links, the file is overwritten in place instead.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::{NamedTempFile, TempPath};

use super::files::{cause_first, read_all};
use super::folders::Folders;

const DRAFT_PREFIX: &str = ".overleap-draft-";
/// A save holds its lock for milliseconds, and a virus scanner a file for little more. A longer wait
/// means that the holder is not about to let go.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
const LOCK_RETRY: Duration = Duration::from_millis(5);
const RENAME_TRIES: usize = if cfg!(windows) { 50 } else { 1 };

/// The file is not as its writer expected, and has been left alone.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Conflict {
    #[error("that file exists already")]
    Exists,
    #[error("the file has changed since it was opened")]
    Changed,
    #[error("another program is using the file")]
    Locked,
}

/// Gives `path` the bytes that `change` makes of its present ones, which are `None` if there is no
/// such file. No other Overleap can write it in between.
pub fn update(
    folders: &Folders,
    path: &Path,
    change: impl Fn(Option<&[u8]>) -> Result<Vec<u8>>,
) -> Result<()> {
    let write = || {
        if !path.exists() {
            let bytes = change(None)?;
            folders.make_if_ours(folder_of(path))?;
            match Draft::new(folder_of(path), &bytes)?.into_named()?.persist_noclobber(path) {
                // Another program has just made it, so it is changed like any other.
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {}
                made => return Ok(made.map(drop).map_err(io::Error::from)?),
            }
        }
        // Through any symbolic link, so that the link stays one.
        let path = fs::canonicalize(path)?;
        ensure!(path.is_file(), "it is not an ordinary file");
        let _lock = system::try_lock(&path)?.ok_or(Conflict::Locked)?;
        let old = read_all(File::open(&path)?)?;
        let new = change(Some(&old))?;
        if new == old { Ok(()) } else { replace_contents(folders, &path, old.len(), &new) }
    };
    patiently(write).with_context(|| format!("cannot write {}", path.display()))
}

/// Tries `write` again while another program has the file.
fn patiently(write: impl Fn() -> Result<()>) -> Result<()> {
    let is_busy = |error: &anyhow::Error| {
        error.downcast_ref() == Some(&Conflict::Locked)
            || error.downcast_ref().is_some_and(system::is_in_use)
    };
    let started = Instant::now();
    loop {
        match write() {
            Err(error) if is_busy(&error) => {
                ensure!(started.elapsed() < LOCK_TIMEOUT, Conflict::Locked)
            }
            written => return written,
        }
        std::thread::sleep(LOCK_RETRY);
    }
}

/// Writes `bytes` over a file that still holds what was `seen` there. Otherwise it is a `Conflict`.
pub fn replace(folders: &Folders, path: &Path, seen: &[u8], bytes: &[u8]) -> Result<()> {
    update(folders, path, |found| {
        ensure!(found == Some(seen), Conflict::Changed);
        Ok(bytes.to_vec())
    })
}

/// Writes a new file. It is a `Conflict` if there is one already.
pub fn create(folders: &Folders, path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(!path.is_symlink() && !path.exists(), Conflict::Exists);
    update(folders, path, |found| {
        ensure!(found.is_none(), Conflict::Exists);
        Ok(bytes.to_vec())
    })
}

/// Like `create`, at a path that a person has typed, whose folders need not exist yet.
pub fn create_with_folders(folders: &Folders, path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(folder_of(path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    create(folders, path, bytes)
}

/// Like `create`, but if `wanted.pdn` is taken it tries `wanted-2.pdn`, and so on. `announce` is told
/// each path just before it is tried.
pub fn create_numbered(
    folders: &Folders,
    wanted: &Path,
    bytes: &[u8],
    announce: impl Fn(&Path),
) -> Result<PathBuf> {
    let mut path = wanted.to_owned();
    for copy in 2.. {
        announce(&path);
        match create(folders, &path, bytes) {
            Err(error) if error.is::<Conflict>() => {}
            made => return made.map(|()| path),
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{copy}"));
        path = wanted
            .with_file_name(name)
            .with_added_extension(wanted.extension().unwrap_or_default());
    }
    unreachable!("some number is free")
}

/// Makes `folder`, and finds out now whether a file can be written there.
pub fn ensure_writable(folders: &Folders, folder: &Path) -> Result<()> {
    let try_it = || folders.make_if_ours(folder).and_then(|()| Draft::new(folder, &[]).map(drop));
    try_it().with_context(|| format!("cannot write in {}", folder.display()))
}

/// Removes the drafts that killed programs have left in `folder`. One that is in use is locked.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// `name` with this moment in front, so that files sort by age.
pub fn dated(name: &str) -> String {
    format!("{}-{name}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// False if it stays forbidden. Windows lets nothing take the place of a file that is open.
fn rename(mut draft: NamedTempFile, path: &Path) -> io::Result<bool> {
    for _ in 0..RENAME_TRIES {
        match draft.persist(path) {
            Err(failure) if failure.error.kind() == ErrorKind::PermissionDenied => {
                draft = failure.file
            }
            renamed => return Ok(renamed.map(|_| true)?),
        }
        std::thread::sleep(LOCK_RETRY);
    }
    Ok(false)
}

/// The caller holds the lock.
fn replace_contents(folders: &Folders, path: &Path, old_length: usize, bytes: &[u8]) -> Result<()> {
    // A rename needs no right to write the file, and root ignores its mode, so both are checked.
    let file = File::options().write(true).open(path)?;
    ensure!(!file.metadata()?.permissions().readonly(), "it is read-only");
    match Draft::new(folder_of(path), bytes) {
        Ok(draft) if draft.take_attributes_of(&file).is_ok() => {
            drop(file);
            if rename(draft.into_named()?, path)? {
                return Ok(());
            }
        }
        Err(error) if error.kind() != ErrorKind::PermissionDenied => return Err(error.into()),
        _ => {}
    }
    let mut file = File::options().write(true).open(path)?;
    // A kill could leave the file half written, so a whole copy waits among the recovered work.
    let name = dated(&path.file_name().unwrap_or_default().to_string_lossy());
    let copy = (folders.recovered())
        .and_then(|folder| create_numbered(folders, &folder.join(name), bytes, |_| {}))
        .map_err(|error| {
            anyhow!("the data folder cannot hold a safety copy: {}", cause_first(&error))
        })?;
    // The file grows first, so that a full disk is met before any old byte is touched.
    let (start, growth) = bytes.split_at(old_length.min(bytes.len()));
    file.seek(io::SeekFrom::End(0))?;
    if let Err(error) = file.write_all(growth) {
        file.set_len(old_length as u64)?;
        fs::remove_file(copy).ok();
        return Err(error.into());
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()?;
    Ok(fs::remove_file(copy)?)
}

/// A file's next contents, flushed to disk in its folder.
struct Draft {
    file: File,
    folder: PathBuf,
    /// On Linux it has no name until the last moment, so a killed program leaves nothing behind.
    path: Option<TempPath>,
}

impl Draft {
    fn new(folder: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let (mut file, path) = match system::unnamed_file(folder) {
            Some(file) => (file, None),
            None => {
                let (file, path) =
                    draft_name().make_in(folder, |name| File::create_new(name))?.into_parts();
                (file, Some(path))
            }
        };
        // This keeps `sweep` away.
        file.try_lock().ok();
        file.write_all(bytes)?;
        file.sync_data()?;
        Ok(Draft { file, folder: folder.to_owned(), path })
    }

    /// Fails if the draft cannot become like `original` in all but its bytes.
    fn take_attributes_of(&self, original: &File) -> io::Result<()> {
        system::copy_ownership(original, &self.file)?;
        self.file.set_permissions(original.metadata()?.permissions())
    }

    fn into_named(self) -> io::Result<NamedTempFile> {
        let link = |name: &Path| system::link(&self.file, name);
        let path = match self.path {
            Some(path) => path,
            None => draft_name().make_in(&self.folder, link)?.into_temp_path(),
        };
        Ok(NamedTempFile::from_parts(self.file, path))
    }
}

fn draft_name() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX);
    builder
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File, TryLockError};
    use std::io;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::path::Path;

    use xattr::FileExt;

    pub fn is_in_use(_: &io::Error) -> bool {
        false
    }

    /// The sole right to write the file, until what is returned is closed. The lock is on the file
    /// itself, so it holds between users, and leaves nothing in the folder. NFS grants it only on a
    /// file that is open for writing.
    pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
        let file = File::options().write(true).open(path)?;
        // On a file system without locks, everyone succeeds.
        let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // The last holder may have renamed a new file into its place.
        let is_current = file.metadata()?.ino() == fs::metadata(path)?.ino();
        Ok((!is_held && is_current).then_some(file))
    }

    /// Copies the owner, the group and the extended attributes, which hold any access control list.
    pub fn copy_ownership(original: &File, draft: &File) -> io::Result<()> {
        let (old, new) = (original.metadata()?, draft.metadata()?);
        if old.nlink() > 1 {
            return Err(io::Error::other("it has other names"));
        }
        if (old.uid(), old.gid()) != (new.uid(), new.gid()) {
            fchown(draft, Some(old.uid()), Some(old.gid()))?;
        }
        for name in original.list_xattr().into_iter().flatten() {
            let value = original.get_xattr(&name)?;
            if value != draft.get_xattr(&name)? {
                draft.set_xattr(&name, &value.unwrap_or_default())?;
            }
        }
        Ok(())
    }

    /// `None` where the system has no `O_TMPFILE`, or no `/proc` by which to name such a file.
    #[cfg(target_os = "linux")]
    pub fn unnamed_file(folder: &Path) -> Option<File> {
        use rustix::fs::{Mode, OFlags, open};
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        Path::new(&descriptor_path(&file)).exists().then_some(file)
    }

    #[cfg(not(target_os = "linux"))]
    pub fn unnamed_file(_: &Path) -> Option<File> {
        None
    }

    pub fn link(unnamed: &File, name: &Path) -> io::Result<()> {
        use rustix::fs::{AtFlags, CWD, linkat};
        Ok(linkat(CWD, descriptor_path(unnamed), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor_path(file: &File) -> String {
        format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file))
    }
}

#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::Path;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    const ERROR_LOCK_VIOLATION: i32 = 33;
    const ERROR_USER_MAPPED_FILE: i32 = 1224;

    pub fn is_in_use(error: &io::Error) -> bool {
        matches!(
            error.raw_os_error(),
            Some(ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION | ERROR_USER_MAPPED_FILE)
        )
    }

    /// A lock on the file itself would shut out readers and our own rename, so this opens a file
    /// beside it that nobody else can, and that goes when it is closed.
    pub fn try_lock(path: &Path) -> io::Result<Option<File>> {
        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        options.open(path.with_added_extension("overleap-lock")).map(Some)
    }

    /// A new file takes its folder's access control list.
    pub fn copy_ownership(_: &File, _: &File) -> io::Result<()> {
        Ok(())
    }

    pub fn unnamed_file(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::fs::{OFlags, fcntl_getfl};

    use super::*;

    #[test]
    fn locks_are_taken_on_files_that_are_open_for_writing_as_nfs_needs() {
        let folder = tempfile::tempdir().unwrap();
        let draft = Draft::new(folder.path(), b"game").unwrap().into_named().unwrap();
        sweep(folder.path());
        assert!(draft.path().exists() && system::try_lock(draft.path()).unwrap().is_none());
        let other = folder.path().join("other");
        fs::write(&other, "").unwrap();
        for file in [draft.as_file(), &system::try_lock(&other).unwrap().unwrap()] {
            assert_ne!(fcntl_getfl(file).unwrap() & OFlags::ACCMODE, OFlags::RDONLY);
        }
    }
}
