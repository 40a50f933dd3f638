//! The places that a person can go to. Screens name them, and so need not know each other.

use std::sync::Arc;

use super::board::Facing;
use crate::engine::pdn::Reading;
use crate::engine::{Game, GameKind, Position};
use crate::play::library::{FileGame, GameRef, Library, Query, SharedLibrary, Whereabouts};
use crate::play::tablebase::Survey;
use crate::play::training::Course;
use crate::play::{OwnGame, Session};
use crate::store::pdn_file::PdnFile;
use crate::store::progress::Progress;
use crate::words;

/// A game to study.
pub enum Subject {
    Own(Box<OwnGame>),
    InFile(FileGame, Box<Reading>),
    /// It is kept nowhere.
    Loose(Game),
}

/// What the study board is opened for.
#[derive(Clone, Copy)]
pub enum Aim {
    /// From the start.
    Replay,
    /// From where the main line reaches this.
    Find(Position),
    Review,
    /// At the cursor, with the engine on.
    Analyse,
}

/// A game, and the list that it is in.
pub struct Listing {
    pub library: SharedLibrary,
    pub query: Query,
    pub game: GameRef,
}

pub struct Visit {
    pub subject: Subject,
    pub facing: Facing,
    pub aim: Aim,
    pub listing: Option<Listing>,
}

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
    Study(Box<Visit>),
    /// The games that fit.
    Browser(SharedLibrary, Query),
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
    Tablebase(Survey),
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

    pub fn study(subject: Subject, facing: Facing, aim: Aim) -> Place {
        Place::Study(Box::new(Visit { subject, facing, aim, listing: None }))
    }

    /// Of a game that has been loaded, and is at no table.
    pub fn study_saved(session: Session, aim: Aim, listing: Listing) -> Place {
        let facing = Facing::at_table(&session);
        let subject = Subject::Own(Box::new(OwnGame::new(session)));
        Place::Study(Box::new(Visit { subject, facing, aim, listing: Some(listing) }))
    }

    /// A file of one game goes straight to it. The error is for a person to read.
    pub fn of_file(file: PdnFile) -> Result<Place, String> {
        let file = Arc::new(file);
        let mut first_two: Vec<FileGame> =
            FileGame::all(&file).take(2).map(|(place, _)| place).collect();
        let (library, query) = (Library::of_file(file.clone()), Query::default());
        match first_two.len() {
            0 => Err(format!("{} {}.", file.name, words::files::HOLDS_NO_GAME)),
            1 => Listing { library, query, game: GameRef::InFile(0) }
                .open_in_file(first_two.remove(0)),
            _ => Ok(Place::Browser(library, query)),
        }
    }
}

impl Listing {
    /// Reads the game afresh. The error is for a person to read.
    pub fn open(self) -> Result<Place, String> {
        if self.library.lock().on_boards.contains(&self.game) {
            return Err(words::study::OPEN_ALREADY.to_owned());
        }
        let whereabouts = self.library.lock().entry(self.game).whereabouts.clone();
        match whereabouts {
            Whereabouts::InFile(place) => self.open_in_file(place),
            Whereabouts::Saved(path) => match Session::load(&path) {
                Ok(session) => Ok(Place::study_saved(session, self.aim(), self)),
                Err(error) => Err(words::files::brief_load_error(&error)),
            },
        }
    }

    fn aim(&self) -> Aim {
        self.query.position.map_or(Aim::Replay, Aim::Find)
    }

    fn open_in_file(self, place: FileGame) -> Result<Place, String> {
        let reading = place.read().expect("it has been read from there before");
        if !reading.is_playable {
            return Err(words::files::cannot_open(&reading));
        }
        let (facing, aim) = (Facing::for_mover(&reading.game), self.aim());
        let subject = Subject::InFile(place, Box::new(reading));
        Ok(Place::Study(Box::new(Visit { subject, facing, aim, listing: Some(self) })))
    }
}

/// What to show first.
pub enum Opening {
    Menu,
    Game(Box<Session>),
    File(PdnFile),
}
