//! Who sits on one side of a board, and by what name.

use std::fmt;
use std::str::FromStr;

use super::terms::Who;
use super::text::{is_terminal_control, printable};

/// What a player is called: any text on one line, with nothing that a terminal would obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    /// `None` if `text` is blank.
    pub fn new(text: &str) -> Option<Name> {
        let name = printable(text);
        (!name.is_empty()).then_some(Name(name))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for one person, however the capitals were typed.
    pub fn identity(&self) -> String {
        self.0.to_lowercase()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A player that runs outside this program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    /// With the file's path.
    Python(String),
    /// With the command of a program that answers lines of JSON.
    Bot(String),
    Hub(String),
}

impl Program {
    /// The path, or the command.
    pub fn text(&self) -> &str {
        let (Program::Python(text) | Program::Bot(text) | Program::Hub(text)) = self;
        text
    }

    /// `text` without its folders: `game.py`, `python3 bot.py`.
    pub fn title(&self) -> String {
        let last_part = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        match self {
            Program::Python(path) => last_part(path),
            _ => self.text().split_whitespace().map(last_part).collect::<Vec<_>>().join(" "),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Program::Python(path) => f.write_str(path),
            Program::Bot(command) => write!(f, "bot:{command}"),
            Program::Hub(command) => write!(f, "hub:{command}"),
        }
    }
}

/// Written as on the command line: `club`, `human:NAME`, `game.py`, `bot:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub who: Who,
    /// Of a person, or of a guest that the library's caller has brought.
    pub name: Option<Name>,
    /// Only a guest is one.
    pub program: Option<Program>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadSeat {
    Unknown,
    BlankName,
    BlankCommand,
    /// A saved game could not hold it, nor a screen show what would be run.
    ControlCharacter,
}

impl From<Who> for Seat {
    fn from(who: Who) -> Seat {
        Seat { who, name: None, program: None }
    }
}

impl From<Program> for Seat {
    fn from(program: Program) -> Seat {
        Seat { program: Some(program), ..Who::Guest.into() }
    }
}

impl Seat {
    /// A person's name, or a program's title.
    pub fn own_name(&self) -> Option<Name> {
        self.name.clone().or_else(|| Name::new(&self.program.as_ref()?.title()))
    }

    /// Like parsing, but it also reads the guests that only a saved game can name.
    pub fn read_saved(text: &str) -> Option<Seat> {
        match text.strip_prefix("guest:") {
            Some(name) => Some(Seat { name: Name::new(name), ..Who::Guest.into() }),
            None => text.parse().ok(),
        }
    }
}

impl FromStr for Seat {
    type Err = BadSeat;

    fn from_str(text: &str) -> Result<Seat, BadSeat> {
        let (kind, rest) = text.split_once(':').unwrap_or_default();
        let program = match kind.trim().to_ascii_lowercase().as_str() {
            "human" => {
                let name = Name::new(rest).ok_or(BadSeat::BlankName)?;
                return Ok(Seat { name: Some(name), ..Who::Human.into() });
            }
            "bot" => Program::Bot(rest.trim().to_owned()),
            "hub" => Program::Hub(rest.trim().to_owned()),
            _ if text.trim().to_ascii_lowercase().ends_with(".py") => {
                Program::Python(text.trim().to_owned())
            }
            _ => return text.parse::<Who>().map(Seat::from).map_err(|_| BadSeat::Unknown),
        };
        if program.text().is_empty() {
            Err(BadSeat::BlankCommand)
        } else if program.text().contains(is_terminal_control) {
            Err(BadSeat::ControlCharacter)
        } else {
            Ok(program.into())
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.program, &self.name) {
            (Some(program), _) => program.fmt(f),
            (None, Some(name)) => write!(f, "{}:{name}", self.who),
            (None, None) => self.who.fmt(f),
        }
    }
}
