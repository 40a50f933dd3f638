//! A game with its players and clock, as data: what is saved, and what a `GameController` plays.
//!
//! In memory its game has only the tags that people wrote. `file` takes ours out when it reads the
//! game, and puts them in when it writes it.

mod fields;
mod file;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::SystemTime;

use super::clock::Clock;
use super::players::Player;
use crate::engine::ai::{Level, Seed};
use crate::engine::board::mix;
use crate::engine::game::{GameResult, Tags};
use crate::engine::{Game, Outcome, Position, Program, Seat, Side, TimeControl, openings};
use crate::store::games::SaveFile;
use file::{SessionTags, take_format};

pub use file::{LoadError, SessionError};

/// The `Event` tag of a game that has no other.
pub const USUAL_EVENT: &str = "Overleap game";

#[derive(Clone, Debug)]
pub struct Session {
    /// In an `Arc`, so that a thread can think about it without a copy.
    pub(super) game: Arc<Game>,
    pub(super) seats: [Seat; 2],
    /// The players in the seats that are `Seat::Guest`.
    pub(super) guests: [Option<Arc<dyn Player>>; 2],
    /// Its programs were named by a file, and no person has yet allowed them to start.
    pub(super) needs_permission: bool,
    /// The side of whoever moved first in the first game of the series.
    pub(super) player_one: Side,
    /// The score of the series before this game.
    earlier_games: Series,
    /// Given by the user, who wants the game to repeat.
    pub(super) seed: Option<u64>,
    pub(super) clock: Option<Clock>,
    /// The computer's level was picked by the person's rating, and follows that from game to game.
    pub is_suited: bool,
    /// Hints or undo were used.
    pub(super) is_assisted: bool,
    /// Plies that were on the board before the players began.
    pub(super) given_plies: usize,
    /// The players have made a move.
    pub(super) has_begun: bool,
    /// Undo and redo leave it as it is. Only a new move or a new outcome clears it.
    pub(super) finish: Option<Finish>,
    /// The day that play began, where the game's `Date` tag has another.
    played_on: Option<String>,
    /// Shared by every copy and fork of a game against the computer, so that it is rated once.
    pub(super) id: Option<String>,
    /// Where play stands, while the study board has the game's cursor.
    play_cursor: Option<PlayCursor>,
    /// Where it was loaded from.
    pub(super) file: Option<SaveFile>,
    /// Whether to save it as it is played. Unless this says, it is saved if a person plays.
    pub(super) autosave: Option<bool>,
}

/// How and where a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finish {
    pub outcome: Outcome,
    pub ply: usize,
}

impl Finish {
    pub fn of(game: &Game) -> Option<Finish> {
        Some(Finish { outcome: game.outcome()?, ply: game.ply() })
    }
}

#[derive(Clone, Copy, Debug)]
struct PlayCursor {
    ply: usize,
    is_past_declared_outcome: bool,
}

impl Session {
    /// The players take `game` over at its cursor. All that is written in it stays.
    pub fn new(game: Game, seats: [Seat; 2]) -> Session {
        let mut game = game.into_play();
        let tags = &mut game.tags;
        remove_earlier_session(tags);
        while let Some(result) = tags.take(GameResult::TAG) {
            fields::keep_earlier_result(tags, &result);
        }
        let today = jiff::Zoned::now().strftime(fields::DATE_FORM).to_string();
        tags.fill("Event", USUAL_EVENT);
        tags.fill("Date", &today);
        for side in Side::BOTH {
            let name = tags.player(side).map_or_else(
                || name_of(&seats[side.index()], &seats[(!side).index()]),
                str::to_owned,
            );
            tags.fill(Tags::name_of(side), name);
        }
        let played_on = (tags.get("Date") != Some(&today)).then_some(today);
        Session { played_on, ..Session::bare(game, seats) }
    }

    /// Like `new`, but it takes the game and its tags just as they are.
    pub(super) fn bare(game: Game, seats: [Seat; 2]) -> Session {
        Session {
            given_plies: game.ply(),
            finish: Finish::of(&game),
            game: Arc::new(game),
            seats,
            guests: [None, None],
            needs_permission: false,
            player_one: Side::First,
            earlier_games: Series::default(),
            seed: None,
            clock: None,
            is_suited: false,
            is_assisted: false,
            has_begun: false,
            played_on: None,
            id: None,
            play_cursor: None,
            file: None,
            autosave: None,
        }
    }

    /// The next game of the series: the same start, with the sides swapped. With a `level`, the
    /// computer plays at that one.
    pub fn rematch(&self, level: Option<Level>) -> Session {
        let swapped = [Side::Second, Side::First];
        let seats = swapped.map(|side| match level {
            Some(level) if !self.seat(side).is_human() => Seat::Computer(level),
            _ => self.seat(side).clone(),
        });
        let session = Session::new(self.game.first_plies(self.given_plies), seats)
            .with_seed(self.seed.map(|seed| seed.wrapping_add(1)))
            .with_clock(self.clock.as_ref().map(|clock| clock.control));
        Session {
            guests: swapped.map(|side| self.guests[side.index()].clone()),
            needs_permission: self.needs_permission,
            is_suited: self.is_suited,
            player_one: !self.player_one,
            earlier_games: self.series().swapped(),
            ..session
        }
    }

    /// A game at `start`; or, if that is the usual one and the game has openings, one of those.
    pub fn deal_opening(start: Position, seed: Option<u64>) -> Game {
        let mut openings = openings::deck(start.kind());
        if openings.is_empty() || start != Position::start(start.kind()) {
            return Game::new(start);
        }
        let dealt = mix(seed.unwrap_or_else(fresh_seed) ^ 1) % openings.len() as u64;
        openings.swap_remove(dealt as usize)
    }

    pub fn with_seed(self, seed: Option<u64>) -> Session {
        Session { seed, ..self }
    }

    pub fn with_clock(self, control: Option<TimeControl>) -> Session {
        Session { clock: control.map(Clock::new), ..self }
    }

    pub fn suited(self, is_suited: bool) -> Session {
        Session { is_suited: is_suited && self.person_vs_computer().is_some(), ..self }
    }

    pub fn with_guests(self, guests: [Option<Arc<dyn Player>>; 2]) -> Session {
        Session { guests, ..self }
    }

    /// Has no effect if an earlier call, or loading the game from a file, has settled this.
    pub fn with_autosave(self, autosave: bool) -> Session {
        Session { autosave: self.autosave.or(Some(autosave)), ..self }
    }

    /// The programs that a person has to allow before they can start.
    pub fn programs_to_permit(&self) -> Vec<&Program> {
        let named = self.seats.iter().filter_map(Seat::program);
        let mut programs: Vec<&Program> = named.filter(|_| self.needs_permission).collect();
        programs.dedup();
        programs
    }

    /// Call this only after a person has said yes to `programs_to_permit`.
    pub fn permitted(self) -> Session {
        Session { needs_permission: false, ..self }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn seats(&self) -> &[Seat; 2] {
        &self.seats
    }

    pub fn seat(&self, side: Side) -> &Seat {
        &self.seats[side.index()]
    }

    pub fn player_one(&self) -> Side {
        self.player_one
    }

    /// The score of the series, which includes this game once it has ended.
    pub fn series(&self) -> Series {
        self.finish.map_or(self.earlier_games, |finish| self.earlier_games.with(finish.outcome))
    }

    /// This game's place in the series, from 1.
    pub fn game_number(&self) -> u32 {
        self.earlier_games.games().saturating_add(1)
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// The day that play began.
    pub fn date(&self) -> Option<&str> {
        self.played_on.as_deref().or(self.game.tags.get("Date"))
    }

    /// Where it was loaded from.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Whether programs play both sides.
    pub fn is_watched(&self) -> bool {
        !self.seats.iter().any(Seat::is_human)
    }

    /// The person's side and the computer's level, when there is one of each.
    pub fn person_vs_computer(&self) -> Option<(Side, Level)> {
        match self.seats {
            [Seat::Human(_), Seat::Computer(level)] => Some((Side::First, level)),
            [Seat::Computer(level), Seat::Human(_)] => Some((Side::Second, level)),
            _ => None,
        }
    }

    /// The side of the only person who plays.
    pub fn lone_person(&self) -> Option<Side> {
        let is_person = |side| self.seat(side).is_human();
        Side::BOTH.into_iter().find(|&side| is_person(side) && !is_person(!side))
    }

    /// Whose resignation or offer it would be: the lone person's, or else the mover's.
    pub fn acting_side(&self) -> Side {
        self.lone_person().unwrap_or(self.game.side())
    }

    pub fn is_persons_turn(&self) -> bool {
        self.seat(self.game.side()).is_human() && self.game.outcome().is_none()
    }

    /// How much of the main line was really played. The rest has been undone.
    pub(super) fn plies_played(&self) -> usize {
        let in_play = self.play_cursor.map_or(self.game.ply(), |cursor| cursor.ply);
        self.finish.map_or(in_play, |finish| finish.ply)
    }

    fn result(&self) -> GameResult {
        GameResult::of(self.finish.map(|finish| finish.outcome))
    }

    /// Gives an id to a game that may yet be rated. A saved game without one goes by its file's
    /// name, so that two programs which resume it agree.
    pub(super) fn ensure_id(&mut self) {
        if self.id.is_none() && self.finish.is_none() && self.person_vs_computer().is_some() {
            let name = self.path().and_then(Path::file_name).map(|name| name.as_encoded_bytes());
            let hash = |name: &[u8]| name.iter().fold(0, |hash, &byte| mix(hash ^ u64::from(byte)));
            self.id = Some(format!("{:016x}", name.map_or_else(fresh_seed, hash)));
        }
    }

    /// A finished game that is played on is still one game. Its result is kept as an earlier one.
    pub(super) fn reopen(&mut self) {
        if self.finish.is_some() {
            let result = self.result().notation();
            fields::keep_earlier_result(&mut Arc::make_mut(&mut self.game).tags, result);
            self.finish = None;
            self.is_assisted = true;
        }
    }

    /// Frees the cursor to go anywhere, and gives the game a `Result` tag as any record has.
    pub(super) fn begin_study(&mut self) {
        let result = self.result().notation();
        let game = Arc::make_mut(&mut self.game);
        game.tags.add_first(GameResult::TAG, result);
        self.play_cursor =
            Some(PlayCursor { ply: game.ply(), is_past_declared_outcome: game.undo_declared() });
    }

    /// Takes back `begin_study`.
    pub(super) fn end_study(&mut self) {
        let Some(cursor) = self.play_cursor.take() else { return };
        let game = Arc::make_mut(&mut self.game);
        game.tags.take(GameResult::TAG);
        game.go_to_main(cursor.ply);
        game.deselect_variations();
        if cursor.is_past_declared_outcome {
            game.redo();
        }
    }
}

/// Removes the tags in which a saved game kept its own session, and leaves those that people wrote.
fn remove_earlier_session(tags: &mut Tags) {
    let Ok(format) = take_format(tags) else { return };
    if tags.get(GameResult::TAG).and_then(GameResult::read) == Some(GameResult::Open) {
        fields::TERMINATION.take_spare(tags);
    } else {
        fields::TERMINATION.take(tags).ok();
    }
    if let Ok(session_tags) = SessionTags::take(tags, format) {
        for side in Side::BOTH {
            let seat = &session_tags.seats[side.index()];
            // The name may have been given beside this opponent, or beside another.
            let names = session_tags.seats.each_ref().map(|opponent| name_of(seat, opponent));
            if names.iter().any(|name| tags.get(Tags::name_of(side)) == Some(name)) {
                tags.take(Tags::name_of(side));
            }
        }
    }
}

/// A player's name in the file: a person's or a program's own, or else `Human` or `Computer (Club)`.
fn name_of(seat: &Seat, opponent: &Seat) -> String {
    if let Some(name) = seat.own_name(opponent) {
        return name.to_string();
    }
    let mut name = seat.to_string();
    name[..1].make_ascii_uppercase();
    match seat.level().map(Level::name) {
        Some(Some(_)) => format!("Computer ({name})"),
        Some(None) => format!("Computer (Level {name})"),
        None => name,
    }
}

/// The score of a run of rematches. Wins go by the sides as they are now, and so change places when
/// the players do. It is written as the first side's wins, the second's, and the draws: `2-1-0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Series {
    wins: [u32; 2],
    pub draws: u32,
}

impl Series {
    pub fn wins(self, side: Side) -> u32 {
        self.wins[side.index()]
    }

    pub fn games(self) -> u32 {
        self.wins.into_iter().fold(self.draws, u32::saturating_add)
    }

    pub fn with(mut self, outcome: Outcome) -> Series {
        let count = match outcome.winner {
            Some(winner) => &mut self.wins[winner.index()],
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }

    pub fn swapped(self) -> Series {
        Series { wins: [self.wins(Side::Second), self.wins(Side::First)], ..self }
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins(Side::First), self.wins(Side::Second), self.draws)
    }
}

#[derive(Debug)]
pub struct NotASeries;

impl FromStr for Series {
    type Err = NotASeries;

    fn from_str(text: &str) -> Result<Series, NotASeries> {
        let counts: Result<Vec<u32>, _> = text.split('-').map(str::parse).collect();
        match counts.as_deref() {
            Ok(&[first, second, draws]) => Ok(Series { wins: [first, second], draws }),
            _ => Err(NotASeries),
        }
    }
}

/// A seed for play that should differ from game to game.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

/// Someone who gives a seed wants the play to repeat.
pub fn seed_from(given: Option<u64>) -> Seed {
    given.map_or_else(|| Seed::Free(fresh_seed()), Seed::Repeatable)
}
