//! The settings, and one list of them that feeds the file, the settings screen and the menu.

pub mod file;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::engine::ai::Level;
use crate::engine::seat::BadSeat;
use crate::engine::sets::UnknownGame;
use crate::engine::{GameKind, Name, Program, Seat, Side, TimeControl};

const NO_CLOCK: &str = "none";
const ALWAYS: &str = "always";
const USUAL_CLOCKS: [&str; 7] = [NO_CLOCK, "1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Pieces {
    /// Falls back to glyphs on a small board.
    Pictures,
    Glyphs,
    Draughts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Characters {
    Auto,
    Unicode,
    /// Avoids the characters that CJK terminals draw two cells wide.
    Narrow,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Colours {
    Auto,
    Full,
    #[strum(serialize = "256")]
    Palette,
    #[strum(serialize = "16")]
    Basic,
    None,
}

/// When the squares show their numbers. They always do while a move is typed or a hint names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Written `true`.
    WhereTheyFit,
    Always,
    /// Written `false`.
    WhenNeeded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub theme: String,
    pub pieces: Pieces,
    pub characters: Characters,
    pub colours: Colours,
    pub animation: bool,
    pub numbers: Numbers,
    pub mouse: bool,
    pub evaluation_bar: bool,
    pub turn_board: bool,
    pub game: GameKind,
    pub first: Seat,
    pub second: Seat,
    pub width: usize,
    pub clock: Option<TimeControl>,
    pub random_opening: bool,
    /// The computer's level, for when the seats do not say.
    pub level: Level,
    /// Against one person, the computer plays at the level that suits that person's rating.
    pub suits_you: bool,
    /// The outside programs that have played, the latest first.
    pub programs: Vec<Program>,
    /// Of the person who plays the computer.
    pub own_name: Option<Name>,
    /// Of the two people who last played each other.
    pub first_name: Option<Name>,
    pub second_name: Option<Name>,
    /// Everyone who has given one, the latest first.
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

/// One of the settings. It converts to its key in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    Theme,
    Pieces,
    Characters,
    Colours,
    Animation,
    Numbers,
    Mouse,
    EvaluationBar,
    TurnBoard,
    Game,
    First,
    Second,
    Width,
    Clock,
    RandomOpening,
    Level,
    SuitsYou,
    Programs,
    OwnName,
    FirstName,
    SecondName,
    Names,
}

impl Setting {
    pub const ALL: &[Setting] = Setting::VARIANTS;

    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The table that holds it in the file.
    pub fn section(self) -> &'static str {
        use Setting::{
            Clock, First, FirstName, Game, Level, Names, OwnName, Programs, RandomOpening, Second,
            SecondName, SuitsYou, Width,
        };
        match self {
            Game | First | Second | Width | Clock | RandomOpening | Level | SuitsYou | Programs => {
                "menu"
            }
            OwnName | FirstName | SecondName | Names => "people",
            _ => "look",
        }
    }

    /// The values that a screen steps through, as text. `themes` are the names of all the themes.
    pub fn options(self, themes: &[String]) -> Vec<String> {
        fn texts<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        match self {
            Setting::Theme => themes.to_vec(),
            Setting::Pieces => texts(Pieces::VARIANTS),
            Setting::Characters => texts(Characters::VARIANTS),
            Setting::Colours => texts(Colours::VARIANTS),
            Setting::Game => texts(GameKind::ALL),
            Setting::First | Setting::Second => texts(Seat::built_in()),
            Setting::Width => texts(1..=GameKind::with_widths().1.most),
            Setting::Clock => texts(USUAL_CLOCKS),
            Setting::Level => texts(Level::all()),
            Setting::Numbers => texts(["true", ALWAYS, "false"]),
            Setting::OwnName
            | Setting::FirstName
            | Setting::SecondName
            | Setting::Names
            | Setting::Programs => Vec::new(),
            Setting::Animation
            | Setting::TurnBoard
            | Setting::SuitsYou
            | Setting::Mouse
            | Setting::EvaluationBar
            | Setting::RandomOpening => texts([true, false]),
        }
    }
}

/// A setting's value. It displays as `Settings::set` reads it.
#[derive(Clone, Debug)]
pub enum SettingValue {
    Flag(bool),
    Number(usize),
    Player(Seat),
    Word(String),
    List(toml_edit::Array),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingValue::Flag(flag) => flag.fmt(f),
            SettingValue::Number(number) => number.fmt(f),
            SettingValue::Player(seat) => seat.fmt(f),
            SettingValue::Word(word) => word.fmt(f),
            SettingValue::List(list) => list.fmt(f),
        }
    }
}

/// What a setting should have been.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    OneOf(Vec<String>),
    UpTo(usize),
    Game(UnknownGame),
    Player(BadSeat),
    Programs,
    Clock,
    Names,
}

impl Settings {
    pub fn get(&self, setting: Setting) -> SettingValue {
        use SettingValue::{Flag, List, Number, Player, Word};
        let name =
            |name: &Option<Name>| Word(name.as_ref().map(Name::to_string).unwrap_or_default());
        match setting {
            Setting::Theme => Word(self.theme.clone()),
            Setting::Pieces => Word(self.pieces.to_string()),
            Setting::Characters => Word(self.characters.to_string()),
            Setting::Colours => Word(self.colours.to_string()),
            Setting::Animation => Flag(self.animation),
            Setting::Numbers if self.numbers == Numbers::Always => Word(ALWAYS.to_owned()),
            Setting::Numbers => Flag(self.numbers == Numbers::WhereTheyFit),
            Setting::TurnBoard => Flag(self.turn_board),
            Setting::Mouse => Flag(self.mouse),
            Setting::EvaluationBar => Flag(self.evaluation_bar),
            Setting::Game => Word(self.game.to_string()),
            Setting::First => Player(self.first.clone()),
            Setting::Second => Player(self.second.clone()),
            Setting::Width => Number(self.width),
            Setting::Clock => {
                Word(self.clock.map_or(NO_CLOCK.to_owned(), |clock| clock.to_string()))
            }
            Setting::RandomOpening => Flag(self.random_opening),
            Setting::Level => Player(Seat::Computer(self.level)),
            Setting::Programs => List(self.programs.iter().map(Program::to_string).collect()),
            Setting::SuitsYou => Flag(self.suits_you),
            Setting::OwnName => name(&self.own_name),
            Setting::FirstName => name(&self.first_name),
            Setting::SecondName => name(&self.second_name),
            Setting::Names => List(self.names.iter().map(Name::as_str).collect()),
        }
    }

    /// A bad value changes nothing.
    pub fn set(&mut self, setting: Setting, text: &str, themes: &[String]) -> Result<(), Expected> {
        let text = text.trim();
        let unlisted = || Expected::OneOf(setting.options(themes));
        let flag = || read_flag(text).ok_or_else(unlisted);
        match setting {
            Setting::Theme => {
                let theme = themes.iter().find(|theme| theme.eq_ignore_ascii_case(text));
                self.theme = theme.ok_or_else(unlisted)?.clone();
            }
            Setting::Pieces => self.pieces = text.parse().map_err(|_| unlisted())?,
            Setting::Characters => self.characters = text.parse().map_err(|_| unlisted())?,
            Setting::Colours => self.colours = text.parse().map_err(|_| unlisted())?,
            Setting::Animation => self.animation = flag()?,
            Setting::Numbers if text.eq_ignore_ascii_case(ALWAYS) => self.numbers = Numbers::Always,
            Setting::Numbers => {
                self.numbers = if flag()? { Numbers::WhereTheyFit } else { Numbers::WhenNeeded };
            }
            Setting::TurnBoard => self.turn_board = flag()?,
            Setting::Mouse => self.mouse = flag()?,
            Setting::EvaluationBar => self.evaluation_bar = flag()?,
            Setting::Game => self.game = text.parse().map_err(Expected::Game)?,
            Setting::First => self.first = text.parse().map_err(Expected::Player)?,
            Setting::Second => self.second = text.parse().map_err(Expected::Player)?,
            Setting::Width => self.width = read_width(text)?,
            Setting::Clock => self.clock = read_clock(text)?,
            Setting::RandomOpening => self.random_opening = flag()?,
            Setting::Level => self.level = text.parse().map_err(|_| unlisted())?,
            Setting::Programs => self.programs = read_programs(text).ok_or(Expected::Programs)?,
            Setting::SuitsYou => self.suits_you = flag()?,
            Setting::OwnName => self.own_name = Name::new(text),
            Setting::FirstName => self.first_name = Name::new(text),
            Setting::SecondName => self.second_name = Name::new(text),
            Setting::Names => self.names = read_names(text).ok_or(Expected::Names)?,
        }
        Ok(())
    }

    /// Moves to the next option, or the previous, going round at the ends.
    pub fn step(&mut self, setting: Setting, is_forwards: bool, themes: &[String]) {
        let is_seat = matches!(setting, Setting::First | Setting::Second);
        let mut options = setting.options(themes);
        options.extend(self.programs.iter().filter(|_| is_seat).map(Program::to_string));
        let current = self.get(setting).to_string();
        let next = match options.iter().position(|option| *option == current) {
            Some(place) if is_forwards => (place + 1) % options.len(),
            Some(place) => (place + options.len() - 1) % options.len(),
            None => 0,
        };
        self.set(setting, &options[next], themes).expect("every option is a valid value");
        if let SettingValue::Player(Seat::Computer(level)) = self.get(setting) {
            self.level = level;
            self.suits_you = false;
        }
    }
}

fn read_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => None,
    }
}

/// A list of strings in TOML.
fn read_list(text: &str) -> Option<Vec<String>> {
    let list: toml_edit::Value = text.parse().ok()?;
    list.as_array()?.iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

fn read_names(text: &str) -> Option<Vec<Name>> {
    Some(read_list(text)?.iter().filter_map(|name| Name::new(name)).collect())
}

fn read_programs(text: &str) -> Option<Vec<Program>> {
    read_list(text)?
        .iter()
        .map(|program| program.parse::<Seat>().ok()?.program().cloned())
        .collect()
}

fn read_width(text: &str) -> Result<usize, Expected> {
    let (_, widths) = GameKind::with_widths();
    let width = text.parse().ok().filter(|width| (1..=widths.most).contains(width));
    width.ok_or(Expected::UpTo(widths.most))
}

fn read_clock(text: &str) -> Result<Option<TimeControl>, Expected> {
    if text.eq_ignore_ascii_case(NO_CLOCK) {
        return Ok(None);
    }
    TimeControl::from_str(text).map(Some).map_err(|_| Expected::Clock)
}

const MOST_PROGRAMS: usize = 6;

impl Settings {
    pub fn has_two_people(&self) -> bool {
        self.first.is_human() && self.second.is_human()
    }

    /// The level that is seated against a person, if one is.
    fn seated_level(&self) -> Option<Level> {
        match (&self.first, &self.second) {
            (Seat::Human(_), other) | (other, Seat::Human(_)) => other.level(),
            _ => None,
        }
    }

    /// The level at which a person plays the computer, if `suited` is the one that suits that person.
    pub fn opponent(&self, suited: Level) -> Level {
        if self.suits_you { suited } else { self.seated_level().unwrap_or(self.level) }
    }

    /// "Suits you" has the place of `suited` on the ladder.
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

    /// See `opponent` for `suited`.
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

    /// Opposite whoever plays first, unless that would leave a person without a seat.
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
