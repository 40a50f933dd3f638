//! The settings, and one table of them that feeds the file, the settings screen and the menu.

use std::fmt;
use std::str::FromStr;

use crate::legacy::engine::ai::Level;
use crate::legacy::engine::errors::alternatives;
use crate::legacy::engine::triangle::{DEFAULT_WIDTH, MAX_WIDTH};
use crate::legacy::engine::{GameKind, Seat, TimeControl};

/// Declares a setting that is one of a few words.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl Setting for $name {
            fn options() -> Vec<String> {
                vec![$($word.to_owned()),+]
            }

            fn read(text: &str) -> Result<Self, String> {
                match text.to_lowercase().as_str() {
                    $($word => Ok($name::$variant),)+
                    _ => Err(format!("choose {}", alternatives(&Self::options()))),
                }
            }

            fn written(&self) -> String {
                match self { $($name::$variant => $word.to_owned()),+ }
            }
        }
    };
}

words! {
    /// `Pictures` falls back to glyphs on a small board.
    Pieces { Pictures = "pictures", Glyphs = "glyphs", Draughts = "draughts" }
}
words! {
    /// `Narrow` avoids the characters that CJK terminals draw two cells wide.
    Characters { Auto = "auto", Unicode = "unicode", Narrow = "narrow", Ascii = "ascii" }
}
words! {
    Colours { Auto = "auto", Full = "full", Palette = "256", Basic = "16", None = "none" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub theme: String,
    pub pieces: Pieces,
    pub characters: Characters,
    pub colours: Colours,
    pub animation: bool,
    pub numbers: bool,
    pub mouse: bool,
    pub evaluation_bar: bool,
    pub game: GameKind,
    pub first: Seat,
    pub second: Seat,
    pub width: usize,
    pub clock: Option<TimeControl>,
    pub random_opening: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: "walnut".to_owned(),
            pieces: Pieces::Pictures,
            characters: Characters::Auto,
            colours: Colours::Auto,
            animation: true,
            numbers: true,
            mouse: true,
            evaluation_bar: false,
            game: GameKind::Triangle,
            first: Seat::Human,
            second: Seat::Computer(Level::Casual),
            width: DEFAULT_WIDTH,
            clock: None,
            random_opening: false,
        }
    }
}

trait Setting: Sized {
    /// The values that a screen steps through.
    fn options() -> Vec<String>;
    /// The error is the remedy.
    fn read(text: &str) -> Result<Self, String>;
    fn written(&self) -> String;
}

fn parsed<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn all_written<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// Declares a setting that is written as it displays.
macro_rules! displayed {
    ($type:ty, $options:expr, $read:expr) => {
        impl Setting for $type {
            fn options() -> Vec<String> {
                all_written($options)
            }

            fn read(text: &str) -> Result<Self, String> {
                $read(text)
            }

            fn written(&self) -> String {
                self.to_string()
            }
        }
    };
}

displayed!(String, [""; 0], parsed);
displayed!(GameKind, GameKind::ALL, parsed);
displayed!(Seat, Seat::all(), parsed);
displayed!(bool, [true, false], |text: &str| match text.to_lowercase().as_str() {
    "true" | "on" | "yes" => Ok(true),
    "false" | "off" | "no" => Ok(false),
    _ => Err("choose true or false".to_owned()),
});
displayed!(usize, 1..=MAX_WIDTH, |text: &str| {
    text.parse()
        .ok()
        .filter(|width| (1..=MAX_WIDTH).contains(width))
        .ok_or(format!("choose 1 to {MAX_WIDTH}"))
});

impl Setting for Option<TimeControl> {
    fn options() -> Vec<String> {
        all_written(["none", "1+1", "3+2", "5+3", "10+5", "15+10", "30+20"])
    }

    fn read(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("none") { Ok(None) } else { parsed(text).map(Some) }
    }

    fn written(&self) -> String {
        self.map_or("none".to_owned(), |control| control.to_string())
    }
}

/// One setting, as text.
#[derive(Clone, Copy)]
pub struct Field {
    /// The table that holds it in the file.
    pub section: &'static str,
    pub key: &'static str,
    pub get: fn(&Settings) -> String,
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
    pub options: fn() -> Vec<String>,
}

macro_rules! fields {
    ($($name:ident: $section:ident . $key:ident: $type:ty;)+) => {
        $(pub const $name: Field = Field {
            section: stringify!($section),
            key: stringify!($key),
            get: |settings| settings.$key.written(),
            set: |settings, text| <$type>::read(text.trim()).map(|value| settings.$key = value),
            options: <$type>::options,
        };)+
        pub const FIELDS: &[Field] = &[$($name),+];
    };
}

fields! {
    THEME: look.theme: String;
    PIECES: look.pieces: Pieces;
    CHARACTERS: look.characters: Characters;
    COLOURS: look.colours: Colours;
    ANIMATION: look.animation: bool;
    NUMBERS: look.numbers: bool;
    MOUSE: look.mouse: bool;
    EVALUATION_BAR: look.evaluation_bar: bool;
    GAME: menu.game: GameKind;
    FIRST: menu.first: Seat;
    SECOND: menu.second: Seat;
    WIDTH: menu.width: usize;
    CLOCK: menu.clock: Option<TimeControl>;
    RANDOM_OPENING: menu.random_opening: bool;
}

impl Field {
    /// Moves to the next of `options`, or the previous, going round at the ends.
    pub fn step(&self, settings: &mut Settings, options: &[String], forwards: bool) {
        let current = options.iter().position(|option| *option == (self.get)(settings));
        let next = current.map_or(0, |place| place + if forwards { 1 } else { options.len() - 1 });
        if let Some(option) = options.iter().cycle().nth(next) {
            (self.set)(settings, option).expect("every option is a valid value");
        }
    }
}
