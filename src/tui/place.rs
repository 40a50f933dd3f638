//! The places that a person can go to. Screens name them, and so need not know each other.

use super::board::Facing;
use crate::engine::pdn::{self, Reading};
use crate::engine::{Game, GameKind, Position};
use crate::play::Session;
use crate::play::training::Course;
use crate::store::progress::Progress;
use crate::words;

/// Who is to be named.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    /// The person who plays the computer.
    Alone,
    Friends,
}

pub enum Place {
    Play(Session, Facing),
    /// Choosing all the terms of a fresh game.
    NewGame(GameKind),
    /// Choosing who plays on from the cursor.
    PlayOn(Game, Facing),
    Names(GameKind, Company),
    Analysis(Game, Facing),
    /// Of the moves before the cursor.
    Review(Game, Facing),
    /// `problems` are the reader's error and warnings.
    Viewer {
        game: Game,
        problems: Vec<String>,
        facing: Facing,
    },
    Browser {
        name: String,
        text: String,
    },
    Editor(Position, Facing),
    FilePicker,
    /// Choosing an outside program for the next game.
    ProgramPicker,
    MyGames,
    MyProgress(GameKind),
    Lessons(GameKind, anyhow::Result<Progress>),
    Puzzles(GameKind, anyhow::Result<Progress>),
    Practice(Course),
    Settings,
    Copied(String),
}

impl Place {
    pub fn play(session: Session) -> Place {
        let facing = Facing::at_table(&session);
        Place::Play(session, facing)
    }

    /// The board stays as it was shown, unless one person plays and so has a side of it.
    pub fn play_on(session: Session, facing: Facing) -> Place {
        if session.lone_person().is_some() {
            Place::play(session)
        } else {
            Place::Play(session, facing)
        }
    }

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
        let facing = Facing::for_mover(&reading.game);
        Ok(Place::Viewer { game: reading.game, problems, facing })
    }
}

/// What to show first.
pub enum Opening {
    Menu,
    Game(Box<Session>),
    File { name: String, text: String },
}
