//! Finds the files that a class has handed in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

#[derive(Default)]
pub struct Submissions {
    /// In the order of their paths.
    pub files: Vec<PathBuf>,
    /// The folders directly inside that have none, each with whether it has other Python in it.
    pub empty_folders: Vec<(PathBuf, bool)>,
}

/// Whether tools made the folder: `.git`, `__MACOSX`, or an environment with other people's packages.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0
        && (name.starts_with('.')
            || name.starts_with("__")
            || entry.path().join("pyvenv.cfg").exists())
}

/// The files under `folder` that have one of these `names`, in any case.
pub fn find(folder: &Path, names: &[&str]) -> Result<Submissions> {
    let (mut files, mut others, mut folders) = (Vec::new(), Vec::new(), BTreeSet::new());
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_clutter(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                folders.extend((entry.depth() == 1).then(|| entry.into_path()));
            }
            Ok(entry) if names.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) => {
                files.push(entry.into_path());
            }
            Ok(entry) if entry.file_name().to_string_lossy().to_lowercase().contains(".py") => {
                others.push(entry.into_path());
            }
            Err(error) if error.depth() == 0 => return Err(error.into()),
            // What cannot be read leaves its folder empty, which is reported.
            _ => {}
        }
    }
    folders.retain(|folder| !files.iter().any(|file| file.starts_with(folder)));
    let with_python = |folder: PathBuf| {
        let has_python = others.iter().any(|other| other.starts_with(&folder));
        (folder, has_python)
    };
    Ok(Submissions { files, empty_folders: folders.into_iter().map(with_python).collect() })
}
