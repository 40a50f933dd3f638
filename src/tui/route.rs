//! Where a person can go, and the routes to a new game, a file or a pasted text. Screens name a
//! `Route`, and so need not know each other.

use std::path::Path;
use std::sync::Arc;

use super::board::Orientation;
use super::context::{Context, DISK_GRACE};
use crate::engine::pdn::{self, Cause, Reading};
use crate::engine::text::normalised;
use crate::engine::{Game, GameKind, Position, Seat, Side};
use crate::play::catalogue::{Catalogue, GameLocation, GameRef, Query, SharedCatalogue};
use crate::play::course::Course;
use crate::play::people::with_player_named;
use crate::play::tablebase::TablebaseStatus;
use crate::play::{Document, Session};
use crate::store::games::GameStore;
use crate::store::pdn_file::{FileGame, PdnFile};
use crate::store::progress::Entry;
use crate::words;

/// What the study board is opened for.
#[derive(Clone, Copy)]
pub enum StudyStart {
    /// Stepping through the game from its start.
    Replay,
    /// Stepping on from where the main line reaches this position.
    Find(Position),
    Review,
    /// At the cursor, with the engine on.
    Analyse,
}

/// A game, and the list that it is in.
pub struct Listing {
    pub catalogue: SharedCatalogue,
    pub query: Query,
    pub game: GameRef,
}

pub struct StudyRequest {
    pub document: Document,
    /// What the reader found wrong: any error, and then its warnings.
    pub problems: Vec<String>,
    /// An error kept the reader from the end of the moves.
    pub is_cut_short: bool,
    pub orientation: Orientation,
    pub start: StudyStart,
    pub listing: Option<Listing>,
}

impl StudyRequest {
    fn new(document: Document, orientation: Orientation, start: StudyStart) -> StudyRequest {
        let problems = Vec::new();
        StudyRequest { document, problems, is_cut_short: false, orientation, start, listing: None }
    }
}

/// What a person is to be chosen for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Player,
    Friend,
    /// A friend, with whom this game then starts.
    FriendFor(GameKind),
}

pub enum Route {
    Play(Session, Orientation),
    /// Choosing all the terms of a fresh game.
    NewGame(GameKind),
    /// Choosing who plays on from the cursor.
    PlayOn(Game, Orientation),
    People(Role),
    Study(Box<StudyRequest>),
    /// The list of the games that fit the query.
    Browser(SharedCatalogue, Query),
    Setup(Position, Orientation),
    FilePicker,
    /// Choosing an outside program for the next game.
    ProgramPicker(GameKind),
    MyGames,
    MyProgress(GameKind),
    /// With everyone's progress, read afresh.
    Lessons(GameKind, anyhow::Result<Vec<Entry>>),
    Puzzles(GameKind, anyhow::Result<Vec<Entry>>),
    Practice(Course),
    Settings,
    Tablebase(TablebaseStatus),
    Copied(String),
}

impl Route {
    pub fn play(session: Session) -> Route {
        let orientation = Orientation::for_session(&session);
        Route::Play(session, orientation)
    }

    /// The board stays as it was shown, unless one person plays and so has a side of it.
    pub fn play_on(session: Session, orientation: Orientation) -> Route {
        if session.lone_person().is_some() {
            Route::play(session)
        } else {
            Route::Play(session, orientation)
        }
    }

    pub fn study(document: Document, orientation: Orientation, start: StudyStart) -> Route {
        Route::Study(Box::new(StudyRequest::new(document, orientation, start)))
    }

    /// The study board with the engine on, for a game that is in no file.
    pub fn analyse(game: Game, orientation: Orientation) -> Route {
        Route::study(Document::of_record(game, None), orientation, StudyStart::Analyse)
    }

    /// The study board for one's own game, just loaded from a list.
    pub fn study_saved(session: Session, start: StudyStart, listing: Listing) -> Route {
        let orientation = Orientation::for_session(&session);
        let request = StudyRequest::new(Document::of_session(session), orientation, start);
        Route::Study(Box::new(StudyRequest { listing: Some(listing), ..request }))
    }

    /// The file whose games it leads to.
    pub fn file(&self) -> Option<Arc<PdnFile>> {
        match self {
            Route::Study(request) => request.document.file().cloned(),
            Route::Browser(catalogue, _) => catalogue.lock().file.clone(),
            _ => None,
        }
    }

    /// Like `of_games`, but one's own saved game opens as that, wherever it was asked for.
    pub fn of_file(file: PdnFile, game_store: &GameStore) -> Result<Route, String> {
        let own = file.path.as_deref().and_then(|path| game_store.find(path));
        let Some(session) = own.and_then(|path| Session::load(&path).ok()) else {
            return Route::of_games(file);
        };
        let orientation = Orientation::for_session(&session);
        Ok(Route::study(Document::of_session(session), orientation, StudyStart::Replay))
    }

    /// The error is for a person to read.
    pub fn of_path(path: &Path, game_store: &GameStore) -> Result<Route, String> {
        match PdnFile::open(path.display().to_string(), path) {
            Ok(file) => Route::of_file(file, game_store),
            Err(error) => Err(words::grammar::capitalised(&format!("{error:#}"))),
        }
    }

    /// A file of one game goes straight to it. The error is for a person to read.
    pub fn of_games(file: PdnFile) -> Result<Route, String> {
        let file = Arc::new(file);
        let mut first_two: Vec<FileGame> =
            FileGame::all(&file).take(2).map(|(place, _)| place).collect();
        let (catalogue, query) = (Catalogue::of_file(file.clone()), Query::default());
        match first_two.len() {
            0 => Err(format!("{} {}.", file.name, words::files::holds_no_game(&file.text))),
            1 => Listing { catalogue, query, game: GameRef::InFile(0) }
                .open_in_file(first_two.remove(0)),
            _ => Ok(Route::Browser(catalogue, query)),
        }
    }
}

impl Listing {
    /// Reads the game afresh. The error is for a person to read.
    pub fn open(self) -> Result<Route, String> {
        if self.catalogue.lock().on_boards.contains(&self.game) {
            return Err(words::study::OPEN_ALREADY.to_owned());
        }
        let location = self.catalogue.lock().entry(self.game).location.clone();
        match location {
            GameLocation::InFile(place) => self.open_in_file(place),
            GameLocation::Saved(path) => match Session::load(&path) {
                Ok(session) => Ok(Route::study_saved(session, self.start(), self)),
                Err(error) => Err(words::files::brief_load_error(&error)),
            },
        }
    }

    fn start(&self) -> StudyStart {
        self.query.position.map_or(StudyStart::Replay, StudyStart::Find)
    }

    fn open_in_file(self, place: FileGame) -> Result<Route, String> {
        let reading = place.read().expect("it has been read from there before");
        if !reading.is_playable {
            return Err(words::files::cannot_open(&reading));
        }
        let (orientation, start) = (Orientation::for_mover(&reading.game), self.start());
        Ok(Route::Study(Box::new(StudyRequest {
            problems: words::files::problems(&reading),
            is_cut_short: reading.error.is_some(),
            document: Document::of_record(reading.game, Some(place)),
            orientation,
            start,
            listing: Some(self),
        })))
    }
}

/// What to show first.
pub enum StartScreen {
    Menu,
    Game(Box<Session>),
    File(PdnFile),
}

/// The seats that the playing person has chosen for a game, with names.
pub fn seats(kind: GameKind, cx: &Context) -> [Seat; 2] {
    let mut seats = cx.terms(kind).seats(cx.suited_level(kind));
    if seats.iter().all(Seat::is_human) {
        seats[Side::Second.index()] = Seat::Human(cx.people.friend().cloned());
    }
    with_player_named(seats, &cx.people)
}

pub fn new_session(game: Game, cx: &mut Context) -> Session {
    cx.await_progress(DISK_GRACE);
    cx.terms_mut(game.kind()).keep_side();
    let (terms, seats) = (cx.terms(game.kind()), seats(game.kind(), cx));
    Session::new(game, seats).with_clock(terms.clock()).suited(terms.suits_you)
}

/// A game from its start. The person's menu opens on this kind of game next time.
pub fn new_game(kind: GameKind, cx: &mut Context) -> Route {
    cx.people.playing_mut().game = kind;
    let terms = cx.terms(kind);
    let start = terms.start(kind);
    let game =
        if terms.random_opening { Session::deal_opening(start, None) } else { Game::new(start) };
    Route::play(new_session(game, cx))
}

pub enum Pasted {
    Position(Position),
    Games(Box<Route>),
}

/// A position is taken to be of `kind` if it can be. The error is for a person to read.
pub fn read_pasted(text: &str, kind: GameKind) -> Result<Pasted, String> {
    let text = normalised(text);
    let bare = text.trim().trim_matches('"');
    let starts_with_side_to_move = bare.chars().nth(1) == Some(':');
    let readings: Vec<Reading> = pdn::read(&text).take(2).collect();
    let is_more = |reading: &Reading| {
        reading.game.next().is_some()
            || reading.warnings.iter().any(|problem| problem.cause == Cause::DoubledTurn)
    };
    if starts_with_side_to_move && readings.len() < 2 && !readings.iter().any(is_more) {
        read_position(bare, kind).map(Pasted::Position)
    } else if !readings.is_empty() {
        Ok(Pasted::Games(Box::new(Route::of_games(PdnFile::of_text("Pasted text", text))?)))
    } else if pdn::is_other_format(&text) {
        Err(format!("That {}.", words::files::holds_no_game(&text)))
    } else {
        Err(words::files::NEITHER_POSITION_NOR_GAME.to_owned())
    }
}

fn read_position(text: &str, kind: GameKind) -> Result<Position, String> {
    let mut errors = Vec::new();
    for &candidate in [kind, GameKind::STANDARD].iter().chain(GameKind::ALL) {
        match Position::parse(candidate, text) {
            Ok(position) => return Ok(position),
            Err(error) => errors.push(error),
        }
    }
    let nearest = errors.iter().find(|error| !error.is_other_notation()).unwrap_or(&errors[0]);
    Err(words::files::not_a_position(nearest))
}
