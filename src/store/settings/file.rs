//! `settings.toml`, which people may edit: saving keeps their comments and their other keys.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::{Expected, Setting, SettingValue, Settings};
use crate::engine::ai::Level;
use crate::engine::text::excerpt;
use crate::store::files::{self, BadToml};
use crate::store::folders::Folders;

pub const FILE: &str = "settings.toml";
pub const FORMAT: i64 = 1;
const HEADING: &str =
    "# Overleap's settings. Comments and other keys that you add are kept.\nformat = 1\n";

#[derive(Debug)]
pub enum SettingsProblem {
    Disk(anyhow::Error),
    Syntax(BadToml),
    OtherFormat { line: usize },
    NotATable { line: usize, section: &'static str },
    BadValue { line: usize, setting: Setting, value: String, expected: Expected },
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

    /// Writes what differs between `old` and `new`, unless the file has a problem to be mended first.
    pub fn save(&self, old: &Settings, new: &Settings) -> Result<(), SettingsProblem> {
        let path = self.folders.config(FILE).map_err(SettingsProblem::Disk)?;
        let existing = files::read_if_present(&path).map_err(SettingsProblem::Disk)?;
        let text = existing.as_deref().unwrap_or(HEADING);
        let (_, problems) = self.read(text);
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem);
        }
        let mut document = files::parse_toml(text).map_err(SettingsProblem::Syntax)?.into_mut();
        for &setting in Setting::ALL {
            if existing.is_none() || new.get(setting).to_string() != old.get(setting).to_string() {
                write_value(&mut document, setting, new.get(setting));
            }
        }
        let (read_back, _) = self.read(&document.to_string());
        if item_of(&document, Setting::SuitsYou).is_none() && read_back.suits_you != new.suits_you {
            write_value(&mut document, Setting::SuitsYou, new.get(Setting::SuitsYou));
        }
        crate::store::disk::update(&self.folders, &path, |_| Ok(document.to_string().into()))
            .map_err(SettingsProblem::Disk)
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
        for settings_of_section in Setting::ALL.chunk_by(|a, b| a.section() == b.section()) {
            let section = settings_of_section[0].section();
            let table = document.get(section);
            if let Some(other) = table.filter(|table| !table.is_table_like()) {
                problems.push(SettingsProblem::NotATable { line: line_of(other), section });
            }
            for &setting in settings_of_section {
                let Some(item) = item_of(&document, setting) else { continue };
                let value = written(item, text);
                if let Err(expected) = settings.set(setting, value, &self.themes) {
                    let line = line_of(item);
                    let value = excerpt(value);
                    problems.push(SettingsProblem::BadValue { line, setting, value, expected });
                }
            }
        }
        settings.suits_you &= !has_level_from_before(&document, &settings);
        (settings, problems)
    }
}

/// Someone who has chosen a level, and has never been offered anything else, keeps it. Such a file
/// has the usual level too, which nobody chose.
fn has_level_from_before(document: &Table, settings: &Settings) -> bool {
    let chosen = Settings { suits_you: false, ..settings.clone() }.opponent(Level::USUAL);
    item_of(document, Setting::SuitsYou).is_none() && chosen != Level::USUAL
}

/// A key typed above its table is taken as meant.
fn item_of(document: &Table, setting: Setting) -> Option<&Item> {
    document.get(setting.key()).or_else(|| document.get(setting.section())?.get(setting.key()))
}

/// A value as text, whether or not it has quotes.
fn written<'a>(item: &'a Item, text: &'a str) -> &'a str {
    item.as_str().unwrap_or_else(|| &text[item.span().unwrap_or_default()])
}

fn write_value(document: &mut DocumentMut, setting: Setting, value: SettingValue) {
    let mut value = match value {
        SettingValue::Flag(flag) => Value::from(flag),
        SettingValue::Number(number) => Value::from(number as i64),
        SettingValue::List(list) => Value::from(list),
        other => Value::from(other.to_string()),
    };
    let item = if document.contains_key(setting.key()) {
        &mut document[setting.key()]
    } else {
        &mut document.entry(setting.section()).or_insert_with(toml_edit::table)[setting.key()]
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
