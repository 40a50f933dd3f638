//! All the themes: the embedded ones, and the user's own.

use std::fs;
use std::path::PathBuf;

use super::theme::{Theme, ThemeFile};
use crate::engine::text::printable;
use crate::store::{Folders, files};

macro_rules! asset {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../assets/themes/", $name, ".toml")))
    };
}

/// A user's theme starts from the first.
const EMBEDDED: [(&str, &str); 5] = [
    asset!("walnut"),
    asset!("tournament"),
    asset!("midnight"),
    asset!("paper"),
    asset!("contrast"),
];

enum ThemeSource {
    /// Read only when it is chosen, since a start needs just one.
    Embedded(&'static str),
    User(ThemeFile),
}

fn user_theme_files(folders: &Folders) -> Vec<PathBuf> {
    let Ok(Ok(entries)) = folders.config("themes").map(fs::read_dir) else { return Vec::new() };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.sort();
    paths
}

pub struct Themes(Vec<(String, ThemeSource)>);

impl Themes {
    /// Every theme, and the problems in the user's files. His own may take an embedded one's name.
    pub fn load(folders: &Folders) -> (Themes, Vec<String>) {
        let mut themes =
            Vec::from(EMBEDDED.map(|(name, text)| (name.to_owned(), ThemeSource::Embedded(text))));
        let mut problems = Vec::new();
        for path in user_theme_files(folders) {
            let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
            let (colours, found) = match files::read_text(&path) {
                Ok(text) => ThemeFile::read(&text),
                Err(error) => (ThemeFile::read("").0, vec![files::cause_first(&error)]),
            };
            problems.extend(found.iter().map(|problem| format!("{name}.toml {problem}")));
            match themes.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
                Some((_, embedded)) => *embedded = ThemeSource::User(colours),
                None => themes.push((name, ThemeSource::User(colours))),
            }
        }
        (Themes(themes), problems)
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn find(&self, name: &str) -> Option<Theme> {
        let (_, source) = self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(match source {
            ThemeSource::Embedded(text) => Theme::embedded(text),
            ThemeSource::User(colours) => Theme::embedded(EMBEDDED[0].1).customised(colours),
        })
    }
}
