//! The list of settings that feeds the file and the screens, and access to a field by its row.

use toml_edit::{DocumentMut, Item, Value};

use super::{ALWAYS, Settings};

/// The settings screen lists every row of this section.
const LOOK: &str = "look";
const MENU: &str = "menu";

/// A row for each field of `Settings`, in the order of a new file.
pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        section: LOOK,
        key: "theme",
        choices: Choices::Themes,
        label: "Theme",
        note: "Add your own in the themes folder beside settings.toml.",
    },
    Setting {
        section: LOOK,
        key: "pieces",
        choices: Choices::Words(&["pictures", "blocks", "glyphs", "draughts"]),
        label: "Pieces",
        note: "Pictures are smooth where they can be. Some fonts lack draughts symbols.",
    },
    Setting {
        section: LOOK,
        key: "characters",
        choices: Choices::Words(&["auto", "unicode", "narrow", "ascii"]),
        label: "Characters",
        note: "Choose narrow if the rows don't line up, as in CJK terminals.",
    },
    Setting {
        section: LOOK,
        key: "colours",
        choices: Choices::Words(&["auto", "full", "256", "16", "none"]),
        label: "Colours",
        note: "Auto follows what the terminal says that it can do.",
    },
    Setting {
        section: LOOK,
        key: "animation",
        choices: Choices::Flag,
        label: "Animation",
        note: "Pieces slide and leap, and a win is celebrated.",
    },
    Setting {
        section: LOOK,
        key: "numbers",
        choices: Choices::Numbers,
        label: "Numbers",
        note: "On a checkerboard's squares. They always show while you type a move, or a hint names one.",
    },
    Setting {
        section: LOOK,
        key: "mouse",
        choices: Choices::Flag,
        label: "Mouse",
        note: "Turn it off to select text in the usual way.",
    },
    Setting {
        section: LOOK,
        key: "turn_board",
        choices: Choices::Flag,
        label: "Turn the board",
        note: "When two people play checkers, it turns to whoever is to move.",
    },
    Setting { section: MENU, key: "programs", choices: Choices::Programs, label: "", note: "" },
];

#[derive(Debug, PartialEq)]
pub struct Setting {
    /// The TOML table that holds it.
    pub(super) section: &'static str,
    /// The name of its field in `Settings`.
    key: &'static str,
    choices: Choices,
    pub label: &'static str,
    pub note: &'static str,
}

/// The kind of value that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Choices {
    Flag,
    Words(&'static [&'static str]),
    Numbers,
    Themes,
    Programs,
}

/// What a bad value should have been.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    OneOf(Vec<String>),
    Programs,
}

impl Setting {
    /// Panics if no row has `key`.
    pub fn with_key(key: &str) -> &'static Setting {
        SETTINGS.iter().find(|setting| setting.key == key).expect("a row has this key")
    }

    /// The rows of the settings screen.
    pub fn of_look() -> Vec<&'static Setting> {
        SETTINGS.iter().filter(|setting| setting.section == LOOK).collect()
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// The value as the file holds it.
    pub(super) fn get(&self, settings: &Settings) -> Value {
        fields(settings)[self.key].as_value().expect("no field is a table").clone()
    }

    /// The value as a screen shows it.
    pub fn shown(&self, settings: &Settings) -> String {
        let value = self.get(settings);
        match (self.choices, value.as_bool()) {
            (_, None) => text_of(&value),
            (Choices::Numbers, Some(flag)) => if flag { "if they fit" } else { "if needed" }.into(),
            (_, Some(flag)) => if flag { "on" } else { "off" }.into(),
        }
    }

    /// Reads `item`, which is `written` in the file, into this row's field. A bad value changes
    /// nothing.
    pub(super) fn read(
        &self,
        settings: &mut Settings,
        item: &Item,
        written: &str,
        themes: &[String],
    ) -> Result<(), Expected> {
        let written = written.trim();
        let listed =
            self.options(themes).into_iter().find(|option| is_spelling_of(option, written));
        let value = match (listed, item.as_array()) {
            (Some(listed), _) => Some(listed),
            // Serde would take any string for a theme.
            _ if self.choices == Choices::Themes => None,
            (None, Some(list)) => Some(list.clone().into()),
            (None, None) => Some(written.into()),
        };
        let changed = value.and_then(|value| self.with(settings, value));
        *settings = changed.ok_or_else(|| self.expected(themes))?;
        Ok(())
    }

    /// Moves to the next option, or the previous, going round at the ends.
    pub fn step(&self, settings: &mut Settings, is_forwards: bool, themes: &[String]) {
        let options = self.options(themes);
        let current = text_of(&self.get(settings));
        let next = match options.iter().position(|option| text_of(option) == current) {
            Some(place) if is_forwards => (place + 1) % options.len(),
            Some(place) => (place + options.len() - 1) % options.len(),
            None => 0,
        };
        *settings = self.with(settings, options[next].clone()).expect("every option is valid");
    }

    /// The values that a screen steps through. `themes` are the names of all the themes.
    pub(super) fn options(&self, themes: &[String]) -> Vec<Value> {
        fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<Value> {
            values.into_iter().map(|value| value.to_string().into()).collect()
        }
        match self.choices {
            Choices::Flag => vec![true.into(), false.into()],
            Choices::Words(words) => texts(words),
            Choices::Numbers => vec![true.into(), ALWAYS.into(), false.into()],
            Choices::Themes => texts(themes),
            Choices::Programs => Vec::new(),
        }
    }

    /// `settings` with `value` in this row's field; `None` if serde refuses it.
    fn with(&self, settings: &Settings, value: Value) -> Option<Settings> {
        let mut fields = fields(settings);
        fields[self.key] = Item::Value(value);
        toml_edit::de::from_document(fields).ok()
    }

    fn expected(&self, themes: &[String]) -> Expected {
        match self.choices {
            Choices::Programs => Expected::Programs,
            _ => Expected::OneOf(self.options(themes).iter().map(text_of).collect()),
        }
    }
}

/// The fields of `settings`, as one flat table.
fn fields(settings: &Settings) -> DocumentMut {
    toml_edit::ser::to_document(settings).expect("the settings are plain data")
}

/// A value as text, with no quotes round a string.
pub(super) fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string().trim().to_owned(), str::to_owned)
}

/// Whether someone who types `written` means `option`: "Paper" is `paper`, and "off" is `false`.
fn is_spelling_of(option: &Value, written: &str) -> bool {
    match option.as_bool() {
        Some(flag) => read_flag(written) == Some(flag),
        None => text_of(option).eq_ignore_ascii_case(written),
    }
}

pub fn read_flag(written: &str) -> Option<bool> {
    match written.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => None,
    }
}
