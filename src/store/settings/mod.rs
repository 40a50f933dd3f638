//! The settings: one struct that serde reads and writes, and the seats that it gives the next game.
//!
//! A new setting is a field of `Settings`, with its default, and a row of `rows::SETTINGS`.

pub mod file;
mod rows;
#[cfg(test)]
mod tests;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Program, Seat, Side, TimeControl};

pub use rows::{Expected, Setting};

const NO_CLOCK: &str = "none";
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
    pub evaluation_bar: bool,
    pub turn_board: bool,
    #[serde(with = "as_text")]
    pub game: GameKind,
    #[serde(with = "as_text")]
    pub first: Seat,
    #[serde(with = "as_text")]
    pub second: Seat,
    pub width: usize,
    #[serde(with = "Stored")]
    pub clock: Option<TimeControl>,
    pub random_opening: bool,
    /// The computer's level while the seats are not one person and one level.
    #[serde(with = "as_text")]
    pub level: Level,
    /// Against one person, the computer plays at the level that suits that person's rating.
    pub suits_you: bool,
    /// The outside programs that have played, the latest first.
    #[serde(with = "Stored")]
    pub programs: Vec<Program>,
    /// The name of the person who plays the computer.
    #[serde(with = "Stored")]
    pub own_name: Option<Name>,
    /// The names of the two people who last played each other.
    #[serde(with = "Stored")]
    pub first_name: Option<Name>,
    #[serde(with = "Stored")]
    pub second_name: Option<Name>,
    /// Every name that has been given, the latest first.
    #[serde(with = "Stored")]
    pub names: Vec<Name>,
}

impl Default for Settings {
    fn default() -> Settings {
        let (_, widths) = GameKind::with_widths();
        Settings {
            theme: "walnut".to_owned(),
            pieces: Pieces::Pictures,
            characters: Characters::Auto,
            colours: Colours::Auto,
            animation: true,
            numbers: Numbers::WhereTheyFit,
            mouse: true,
            evaluation_bar: false,
            turn_board: false,
            game: GameKind::default(),
            first: Seat::HUMAN,
            second: Seat::Computer(Level::USUAL),
            width: widths.usual,
            clock: None,
            random_opening: false,
            level: Level::USUAL,
            suits_you: true,
            programs: Vec::new(),
            own_name: None,
            first_name: None,
            second_name: None,
            names: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pieces {
    /// Falls back to glyphs on a small board.
    Pictures,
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
    pub fn has_two_people(&self) -> bool {
        self.first.is_human() && self.second.is_human()
    }

    /// The computer's level, if the seats are one person and one level.
    fn seated_level(&self) -> Option<Level> {
        match (&self.first, &self.second) {
            (Seat::Human(_), other) | (other, Seat::Human(_)) => other.level(),
            _ => None,
        }
    }

    /// The level at which a person plays the computer. `suited` is the level of that person's rating.
    pub fn opponent(&self, suited: Level) -> Level {
        if self.suits_you { suited } else { self.seated_level().unwrap_or(self.level) }
    }

    /// Moves one level up or down. Arriving at `suited` turns "Suits you" on.
    pub fn step_opponent(&mut self, is_stronger: bool, suited: Level) {
        let level = self.opponent(suited);
        let next = if is_stronger { level.stronger() } else { level.gentler() }.unwrap_or(level);
        self.set_opponent(next);
        self.suits_you = next == suited;
    }

    pub fn has_person_vs_computer(&self) -> bool {
        self.seated_level().is_some()
    }

    pub fn set_opponent(&mut self, level: Level) {
        self.level = level;
        if self.seated_level().is_some() {
            let seat = if self.first.is_human() { &mut self.second } else { &mut self.first };
            *seat = Seat::Computer(level);
        }
    }

    /// A person who was playing the computer already keeps that side.
    pub fn seat_computer(&mut self) {
        if self.seated_level().is_none() {
            (self.first, self.second) = (Seat::HUMAN, Seat::Computer(self.level));
        }
    }

    pub fn seat_friends(&mut self) {
        self.level = self.seated_level().unwrap_or(self.level);
        (self.first, self.second) = (Seat::HUMAN, Seat::HUMAN);
    }

    /// The seats of the next game, with people's names and the level that `opponent` gives.
    pub fn seats(&self, suited: Level) -> [Seat; 2] {
        [(&self.first, Side::First), (&self.second, Side::Second)].map(|(seat, side)| match seat {
            Seat::Human(seated) => {
                let name =
                    if self.has_two_people() { self.name(side) } else { self.own_name.as_ref() };
                Seat::Human(name.or(seated.as_ref()).cloned())
            }
            Seat::Computer(_) if self.has_person_vs_computer() => {
                Seat::Computer(self.opponent(suited))
            }
            _ => seat.clone(),
        })
    }

    /// The program takes the second seat, unless the only person sits there.
    pub fn seat_program(&mut self, program: Program) {
        let is_person_second = !self.first.is_human() && self.second.is_human();
        *(if is_person_second { &mut self.first } else { &mut self.second }) =
            Seat::Program(program);
    }

    pub fn remember_program(&mut self, program: &Program) {
        self.programs.retain(|known| known != program);
        self.programs.insert(0, program.clone());
        self.programs.truncate(MOST_PROGRAMS);
    }

    pub fn name(&self, side: Side) -> Option<&Name> {
        [&self.first_name, &self.second_name][side.index()].as_ref()
    }

    pub fn set_name(&mut self, side: Side, name: Option<Name>) {
        *[&mut self.first_name, &mut self.second_name][side.index()] = name;
    }

    pub fn remember(&mut self, name: &Name) {
        self.forget(name);
        self.names.insert(0, name.clone());
    }

    pub fn forget(&mut self, name: &Name) {
        self.names.retain(|known| known.identity() != name.identity());
    }
}

/// Serde for a type that the file holds as the command line writes it.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use super::{Deserialize, Deserializer, Error, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(|_| Error::custom("bad value"))
    }
}

/// Serde for a type that the file holds in another form.
trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;

    fn from_form(form: Self::Form) -> Option<Self>;

    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&self.to_form(), to)
    }

    fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_form(Deserialize::deserialize(from)?).ok_or_else(|| Error::custom("bad value"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum FlagOrWord {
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

impl Stored for Option<TimeControl> {
    type Form = String;

    fn to_form(&self) -> String {
        self.map_or(NO_CLOCK.to_owned(), |clock| clock.to_string())
    }

    fn from_form(text: String) -> Option<Self> {
        if text == NO_CLOCK { Some(None) } else { text.parse().ok().map(Some) }
    }
}

impl Stored for Option<Name> {
    type Form = String;

    fn to_form(&self) -> String {
        self.as_ref().map(Name::to_string).unwrap_or_default()
    }

    fn from_form(text: String) -> Option<Self> {
        Some(Name::new(&text))
    }
}

impl Stored for Vec<Name> {
    type Form = Vec<String>;

    fn to_form(&self) -> Vec<String> {
        self.iter().map(Name::to_string).collect()
    }

    fn from_form(texts: Vec<String>) -> Option<Self> {
        Some(texts.iter().filter_map(|text| Name::new(text)).collect())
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
