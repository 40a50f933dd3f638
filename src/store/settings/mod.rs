//! The settings: one struct that serde reads and writes. They are everyone's.
//!
//! A new setting is a field of `Settings`, with its default, and a row of `rows::SETTINGS`.

pub mod file;
mod rows;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::forms::Stored;
use crate::engine::{Program, Seat};

pub use rows::{Expected, Setting, read_flag};

const ALWAYS: &str = "always";
const MOST_PROGRAMS: usize = 6;

/// Each field's name is its key in the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub theme: String,
    pub pieces: Pieces,
    pub characters: Characters,
    pub colours: Colours,
    pub animation: bool,
    #[serde(with = "Stored")]
    pub numbers: Numbers,
    pub mouse: bool,
    pub turn_board: bool,
    /// The outside programs that have played, the latest first.
    #[serde(with = "Stored")]
    pub programs: Vec<Program>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: "walnut".to_owned(),
            pieces: Pieces::Pictures,
            characters: Characters::Auto,
            colours: Colours::Auto,
            animation: true,
            numbers: Numbers::WhereTheyFit,
            mouse: true,
            turn_board: false,
            programs: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    /// Smooth where the terminal can show images, and otherwise as `Blocks`.
    Pictures,
    /// Block characters. Falls back to glyphs on a small board.
    Blocks,
    Glyphs,
    Draughts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Characters {
    Auto,
    Unicode,
    /// Avoids the characters that CJK terminals draw two cells wide.
    Narrow,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colours {
    Auto,
    Full,
    #[serde(rename = "256")]
    Palette,
    #[serde(rename = "16")]
    Basic,
    None,
}

/// When the squares show their numbers. They always do while a move is typed or a hint names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    WhereTheyFit,
    Always,
    WhenNeeded,
}

impl Settings {
    pub fn remember_program(&mut self, program: &Program) {
        self.programs.retain(|known| known != program);
        self.programs.insert(0, program.clone());
        self.programs.truncate(MOST_PROGRAMS);
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum FlagOrWord {
    Flag(bool),
    Word(String),
}

impl Stored for Numbers {
    type Form = FlagOrWord;

    fn to_form(&self) -> FlagOrWord {
        match self {
            Numbers::Always => FlagOrWord::Word(ALWAYS.to_owned()),
            other => FlagOrWord::Flag(*other == Numbers::WhereTheyFit),
        }
    }

    fn from_form(form: FlagOrWord) -> Option<Numbers> {
        match form {
            FlagOrWord::Flag(true) => Some(Numbers::WhereTheyFit),
            FlagOrWord::Flag(false) => Some(Numbers::WhenNeeded),
            FlagOrWord::Word(word) => (word == ALWAYS).then_some(Numbers::Always),
        }
    }
}

impl Stored for Vec<Program> {
    type Form = Vec<String>;

    fn to_form(&self) -> Vec<String> {
        self.iter().map(Program::to_string).collect()
    }

    fn from_form(texts: Vec<String>) -> Option<Self> {
        texts.iter().map(|text| text.parse::<Seat>().ok()?.program().cloned()).collect()
    }
}
