//! `settings.toml`, which people may edit: saving keeps their comments and their other keys.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::Settings;
use super::rows::{Expected, SETTINGS, Setting, text_of};
use crate::engine::text::{decode, excerpt};
use crate::store::disk;
use crate::store::files::{self, BadToml};
use crate::store::folders::Folders;

pub const FILE: &str = "settings.toml";
pub const FORMAT: i64 = 1;
const HEADING: &str =
    "# Overleap's settings. Comments and other keys that you add are kept.\nformat = 1\n";

/// `words` has the sentence for each.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum SettingsProblem {
    Disk(anyhow::Error),
    Syntax(BadToml),
    OtherFormat { line: usize },
    NotATable { line: usize, section: &'static str },
    BadValue { line: usize, setting: &'static Setting, value: String, expected: Expected },
}

#[derive(Clone)]
pub struct SettingsFile {
    folders: Folders,
    /// The names of all the themes.
    themes: Vec<String>,
}

impl SettingsFile {
    pub fn new(folders: &Folders, themes: Vec<String>) -> SettingsFile {
        SettingsFile { folders: folders.clone(), themes }
    }

    /// The settings, with a default for each one that is missing or bad, and what was bad.
    pub fn load(&self) -> (Settings, Vec<SettingsProblem>) {
        let Ok(path) = self.folders.config(FILE) else { return (Settings::default(), Vec::new()) };
        match files::read_if_present(&path) {
            Ok(text) => self.read(&text.unwrap_or_default()),
            Err(error) => (Settings::default(), vec![SettingsProblem::Disk(error)]),
        }
    }

    pub fn save(&self, old: &Settings, new: &Settings) -> Result<(), SettingsProblem> {
        let path = self.folders.config(FILE).map_err(SettingsProblem::Disk)?;
        let change = |existing: Option<&[u8]>| {
            Ok(self.updated(existing.map(decode).as_deref(), old, new)?.into_bytes())
        };
        disk::update(&self.folders, &path, change)
            .map_err(|error| error.downcast().unwrap_or_else(SettingsProblem::Disk))
    }

    /// The file's `existing` text, with the settings that differ between `old` and `new` changed.
    /// A file with a problem is refused, so that what its owner meant is never overwritten.
    fn updated(
        &self,
        existing: Option<&str>,
        old: &Settings,
        new: &Settings,
    ) -> Result<String, SettingsProblem> {
        let text = existing.unwrap_or(HEADING);
        let (_, problems) = self.read(text);
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem);
        }
        let mut document = files::parse_toml(text).map_err(SettingsProblem::Syntax)?.into_mut();
        for setting in SETTINGS {
            let value = setting.get(new);
            if existing.is_none() || text_of(&value) != text_of(&setting.get(old)) {
                write_value(&mut document, setting, value);
            }
        }
        Ok(document.to_string())
    }

    fn read(&self, text: &str) -> (Settings, Vec<SettingsProblem>) {
        let mut settings = Settings::default();
        let document = match files::parse_toml(text) {
            Ok(document) => document,
            Err(error) => return (settings, vec![SettingsProblem::Syntax(error)]),
        };
        let line_of = |item: &Item| files::line_of(text, item.span());
        let mut problems = Vec::new();
        if let Some(format) = document.get("format")
            && written(format, text).parse() != Ok(FORMAT)
        {
            problems.push(SettingsProblem::OtherFormat { line: line_of(format) });
        }
        for settings_of_section in SETTINGS.chunk_by(|a, b| a.section == b.section) {
            let section = settings_of_section[0].section;
            let table = document.get(section);
            if let Some(other) = table.filter(|table| !table.is_table_like()) {
                problems.push(SettingsProblem::NotATable { line: line_of(other), section });
            }
            for setting in settings_of_section {
                let Some(item) = item_of(&document, section, setting.key()) else { continue };
                let value = written(item, text);
                if let Err(expected) = setting.read(&mut settings, item, value, &self.themes) {
                    let line = line_of(item);
                    let value = excerpt(value);
                    problems.push(SettingsProblem::BadValue { line, setting, value, expected });
                }
            }
        }
        (settings, problems)
    }
}

/// A key is also found at the top of the file, above its table.
pub fn item_of<'a>(document: &'a Table, section: &str, key: &str) -> Option<&'a Item> {
    document.get(key).or_else(|| document.get(section)?.get(key))
}

/// A value as text, whether or not it has quotes.
pub fn written<'a>(item: &'a Item, text: &'a str) -> &'a str {
    item.as_str().unwrap_or_else(|| &text[item.span().unwrap_or_default()])
}

/// Keeps the spaces and the comment round the old value.
fn write_value(document: &mut DocumentMut, setting: &Setting, mut value: Value) {
    let item = if document.contains_key(setting.key()) {
        &mut document[setting.key()]
    } else {
        &mut document.entry(setting.section).or_insert_with(toml_edit::table)[setting.key()]
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
