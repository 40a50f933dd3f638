//! `settings.toml`, which people may edit: saving keeps their comments and their other keys.

use anyhow::{Result, bail};
use toml_edit::{DocumentMut, Item, Value};

use super::settings::{FIELDS, Field, Settings, THEME};
use super::{Folders, files};
use crate::legacy::engine::text::excerpt;

const FILE: &str = "settings.toml";
const FORMAT: i64 = 1;
const HEADING: &str =
    "# Overleap's settings. Comments and other keys that you add are kept.\nformat = 1\n";

pub struct SettingsFile {
    folders: Folders,
    /// As last read or written, to tell what has changed since.
    known: Settings,
    themes: Vec<String>,
}

impl SettingsFile {
    /// The settings, with a default for each one that is missing or bad, and what was bad.
    pub fn load(folders: &Folders, themes: Vec<String>) -> (SettingsFile, Settings, Vec<String>) {
        let text = folders.config(FILE).map_or(Ok(None), |path| files::read_if_present(&path));
        let (settings, problems) = match text {
            Ok(text) => read(&text.unwrap_or_default(), &themes),
            Err(error) => (Settings::default(), vec![files::cause_first(&error)]),
        };
        (
            SettingsFile { folders: folders.clone(), known: settings.clone(), themes },
            settings,
            problems,
        )
    }

    /// Writes what has changed since loading, unless the file has a problem to be mended first.
    pub fn save(&mut self, settings: &Settings) -> Result<()> {
        let known = std::mem::replace(&mut self.known, settings.clone());
        if known == *settings {
            return Ok(());
        }
        let path = self.folders.config(FILE)?;
        let text = files::read_if_present(&path)?;
        if let Some(problem) = read(text.as_deref().unwrap_or_default(), &self.themes).1.first() {
            bail!("first mend {problem}");
        }
        let mut document: DocumentMut = text.as_deref().unwrap_or(HEADING).parse()?;
        for field in FIELDS
            .iter()
            .filter(|field| text.is_none() || (field.get)(settings) != (field.get)(&known))
        {
            write_field(&mut document, field, &(field.get)(settings));
        }
        files::replace(&path, &document.to_string())
    }
}

fn write_field(document: &mut DocumentMut, field: &Field, text: &str) {
    let mut value = match (text.parse::<bool>(), text.parse::<i64>()) {
        (Ok(flag), _) => Value::from(flag),
        (_, Ok(number)) => Value::from(number),
        _ => Value::from(text),
    };
    let item = match document.contains_key(field.key) {
        true => &mut document[field.key],
        false => &mut document.entry(field.section).or_insert_with(toml_edit::table)[field.key],
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn read(text: &str, themes: &[String]) -> (Settings, Vec<String>) {
    let mut settings = Settings::default();
    let at = |span| format!("{FILE} {}", files::line_of(text, span));
    let document = match files::parse_toml(text) {
        Ok(document) => document,
        Err(problem) => return (settings, vec![format!("{FILE} {problem}")]),
    };
    let mut problems = Vec::new();
    if let Some(format) = document.get("format").filter(|format| {
        format.as_integer().or_else(|| format.as_str()?.parse().ok()) != Some(FORMAT)
    }) {
        problems.push(format!(
            "{}: this is not format {FORMAT}; it may be from a newer Overleap",
            at(format.span())
        ));
    }
    for field in FIELDS {
        let section = document.get(field.section);
        if let Some(section) = section.filter(|section| !section.is_table_like()) {
            problems.push(format!(
                "{}: {1} must be a table, [{1}]",
                at(section.span()),
                field.section
            ));
        }
        // A key typed above its table is taken as meant.
        let Some(item) = document.get(field.key).or_else(|| section?.get(field.key)) else {
            continue;
        };
        let value = item.as_str().unwrap_or_else(|| &text[item.span().unwrap_or_default()]);
        let outcome = match themes.iter().find(|theme| theme.eq_ignore_ascii_case(value.trim())) {
            _ if field.key != THEME.key => (field.set)(&mut settings, value),
            Some(theme) => (field.set)(&mut settings, theme),
            None => Err(format!("choose {}", crate::legacy::engine::errors::alternatives(themes))),
        };
        if let Err(remedy) = outcome {
            problems.push(format!(
                "{}: {} cannot be \"{}\"; {remedy}",
                at(item.span()),
                field.key,
                excerpt(value)
            ));
        }
    }
    problems.dedup();
    (settings, problems)
}
