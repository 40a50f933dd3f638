//! Who sits on one side of a board, and by what name.

use std::fmt;
use std::str::FromStr;

use super::ai::Level;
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

    /// A key that is the same for one person, however the capitals were typed.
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
    /// The path of a file with a `choose_move`.
    Python(String),
    /// The command of a program that answers lines of JSON.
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
    fn title(&self) -> String {
        let last_part = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        match self {
            Program::Python(path) => last_part(path),
            _ => self.text().split_whitespace().map(last_part).collect::<Vec<_>>().join(" "),
        }
    }

    fn parts(&self) -> Vec<&str> {
        let is_command = !matches!(self, Program::Python(_));
        let parts = self
            .text()
            .split(|letter| matches!(letter, '/' | '\\') || (is_command && letter == ' '));
        parts.filter(|part| !matches!(*part, "" | ".")).collect()
    }

    /// Its title, unless another of `all` has the same. Then it is the shortest part of its path that
    /// none of those has: `ada`, for `class/ada/game.py`.
    pub fn title_among(&self, all: &[Program]) -> String {
        let (title, parts) = (self.title(), self.parts());
        let others = all
            .iter()
            .filter(|other| other.title().eq_ignore_ascii_case(&title))
            .map(Program::parts);
        let namesakes: Vec<Vec<&str>> = others.filter(|other| *other != parts).collect();
        let is_telling = |run: &&[&str]| {
            namesakes.iter().all(|other| !other.windows(run.len()).any(|same| same == *run))
        };
        let mut runs = (1..=parts.len()).flat_map(|length| parts.windows(length));
        let telling = runs.find(is_telling).unwrap_or(&parts).join("/");
        // One person may have handed in two files.
        let is_shared =
            |other: &Program| other.parts() != parts && other.parts().contains(&&*telling);
        match (namesakes.is_empty(), all.iter().any(is_shared)) {
            (true, _) => title,
            (false, true) if telling != title => format!("{telling}/{title}"),
            (false, _) => telling,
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

/// Who plays one side. It is written as on the command line: `club`, `human:NAME`, `game.py`,
/// `bot:COMMAND`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Human(Option<Name>),
    Computer(Level),
    /// Makes any legal move.
    Random,
    Program(Program),
    /// A bot of the library's caller. It lives in this process, so a saved game keeps only its name.
    Guest(Option<Name>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadSeat {
    Unknown,
    BlankName,
    BlankCommand,
    /// A saved game could not hold such a path or command, nor a screen show what would be run.
    ControlCharacter,
}

impl Seat {
    /// A person who has given no name.
    pub const HUMAN: Seat = Seat::Human(None);

    /// What parses besides a level, as an error message lists it.
    pub const FORMS: &str = "human, human:NAME, random, FILE.py, bot:COMMAND, hub:COMMAND";

    /// The seats that are written as a single word.
    pub fn built_in() -> impl Iterator<Item = Seat> {
        [Seat::HUMAN].into_iter().chain(Level::all().map(Seat::Computer)).chain([Seat::Random])
    }

    pub fn is_human(&self) -> bool {
        matches!(self, Seat::Human(_))
    }

    pub fn level(&self) -> Option<Level> {
        if let Seat::Computer(level) = self { Some(*level) } else { None }
    }

    pub fn program(&self) -> Option<&Program> {
        if let Seat::Program(program) = self { Some(program) } else { None }
    }

    /// The name that a person or a guest was given.
    pub fn name(&self) -> Option<&Name> {
        if let Seat::Human(name) | Seat::Guest(name) = self { name.as_ref() } else { None }
    }

    /// `name`, or a program's title, which tells it from its `opponent`.
    pub fn own_name(&self, opponent: &Seat) -> Option<Name> {
        let rival = opponent.program().cloned();
        self.name().cloned().or_else(|| Name::new(&self.program()?.title_among(rival.as_slice())))
    }

    /// Like parsing, but it also reads the guests that only a saved game can name.
    pub fn read_saved(text: &str) -> Option<Seat> {
        match text.strip_prefix("guest:") {
            Some(name) => Some(Seat::Guest(Name::new(name))),
            None => text.parse().ok(),
        }
    }
}

impl FromStr for Seat {
    type Err = BadSeat;

    fn from_str(text: &str) -> Result<Seat, BadSeat> {
        let (kind, rest) = text.split_once(':').unwrap_or_default();
        let program = match kind.trim().to_ascii_lowercase().as_str() {
            "human" => return Ok(Seat::Human(Some(Name::new(rest).ok_or(BadSeat::BlankName)?))),
            "bot" => Program::Bot(rest.trim().to_owned()),
            "hub" => Program::Hub(rest.trim().to_owned()),
            _ if text.trim().to_ascii_lowercase().ends_with(".py") => {
                Program::Python(text.trim().to_owned())
            }
            _ => {
                let word = text.trim();
                let named =
                    Seat::built_in().find(|seat| seat.to_string().eq_ignore_ascii_case(word));
                return named.or(word.parse().ok().map(Seat::Computer)).ok_or(BadSeat::Unknown);
            }
        };
        if program.text().is_empty() {
            Err(BadSeat::BlankCommand)
        } else if program.text().contains(is_terminal_control) {
            Err(BadSeat::ControlCharacter)
        } else {
            Ok(Seat::Program(program))
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human(None) => f.pad("human"),
            Seat::Human(Some(name)) => write!(f, "human:{name}"),
            Seat::Computer(level) => level.fmt(f),
            Seat::Random => f.pad("random"),
            Seat::Program(program) => program.fmt(f),
            Seat::Guest(None) => f.pad("guest"),
            Seat::Guest(Some(name)) => write!(f, "guest:{name}"),
        }
    }
}
