//! The places that a person can go to. Screens name them, and so need not know each other.

use crate::engine::pdn::{self, Reading};
use crate::engine::{Game, GameKind, Position, Side};
use crate::play::Session;
use crate::play::training::Course;
use crate::store::progress::Progress;
use crate::words;

pub enum Place {
    Play(Session),
    /// Choosing who plays on from the cursor.
    Players(Game),
    Analysis(Game),
    /// Of the moves before the cursor. `near` is the side at the foot of the board.
    Review {
        game: Game,
        near: Side,
    },
    /// `problems` are the reader's error and warnings.
    Viewer {
        game: Game,
        problems: Vec<String>,
        near: Side,
    },
    Browser {
        name: String,
        text: String,
    },
    Editor(Position),
    FilePicker,
    MyGames,
    Lessons(anyhow::Result<Progress>),
    Puzzles(GameKind, anyhow::Result<Progress>),
    Practice(Course),
    Settings,
    Copied(String),
}

impl Place {
    /// A file of one game goes straight to it. The error is for a person to read.
    pub fn of_file(name: String, text: String) -> Result<Place, String> {
        let mut first_two: Vec<Reading> = pdn::read(&text).take(2).collect();
        match first_two.len() {
            0 => Err(format!("{name} {}.", words::files::HOLDS_NO_GAME)),
            1 => Place::of_reading(first_two.remove(0)),
            _ => Ok(Place::Browser { name, text }),
        }
    }

    pub fn of_reading(reading: Reading) -> Result<Place, String> {
        if !reading.is_playable {
            return Err(words::files::cannot_open(&reading));
        }
        let problems = reading.problems().map(words::files::problem).collect();
        Ok(Place::Viewer { near: reading.game.side(), game: reading.game, problems })
    }
}

/// What to show first.
pub enum Opening {
    Menu,
    Game(Box<Session>),
    File { name: String, text: String },
}
