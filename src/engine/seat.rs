//! Who sits on one side of a board, and by what name.

use std::fmt;
use std::str::FromStr;

use super::terms::Who;
use super::text::printable;

/// What a person is called: any text on one line, with nothing that a terminal would obey.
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

/// Written as on the command line: `club`, `human` or `human:NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub who: Who,
    /// Only a person has one.
    pub name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadSeat {
    Unknown,
    BlankName,
}

impl From<Who> for Seat {
    fn from(who: Who) -> Seat {
        Seat { who, name: None }
    }
}

impl FromStr for Seat {
    type Err = BadSeat;

    fn from_str(text: &str) -> Result<Seat, BadSeat> {
        let Some((who, name)) = text.split_once(':') else {
            return text.parse::<Who>().map(Seat::from).map_err(|_| BadSeat::Unknown);
        };
        match (who.parse(), Name::new(name)) {
            (Ok(Who::Human), None) => Err(BadSeat::BlankName),
            (Ok(Who::Human), name) => Ok(Seat { who: Who::Human, name }),
            _ => Err(BadSeat::Unknown),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{}:{name}", self.who),
            None => self.who.fmt(f),
        }
    }
}
