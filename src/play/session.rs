//! A game with its players and clock, as data: what is saved, and what a table is given.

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
use crate::engine::{Game, Outcome, Position, Program, Seat, Side, TimeControl, openings};
use crate::store::games::SaveFile;

#[derive(Clone, Debug)]
pub struct Session {
    /// Shared with whoever is thinking about it.
    pub(super) game: Arc<Game>,
    pub(super) seats: [Seat; 2],
    /// Players that are part of this process, and so cannot be named in a seat.
    pub(super) guests: [Option<Arc<dyn Player>>; 2],
    /// Its programs were named by a file, and no person has yet allowed them to start.
    pub(super) needs_permission: bool,
    /// The side of whoever moved first in the first game of the series.
    pub(super) player_one: Side,
    /// The games that these players finished before this one, rematch by rematch.
    pub(super) earlier_games: Series,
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
    /// It stands while the players only look back, and goes when they play on.
    pub(super) finish: Option<Finish>,
    /// The day that play began, where the game's own date is another.
    pub(super) played_on: Option<String>,
    pub(super) file: Option<SaveFile>,
    /// `None` until someone says, and then a game is saved if a person plays it.
    pub(super) is_saved: Option<bool>,
}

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

impl Session {
    /// `game` must be ready for play; see `Session::new`.
    pub(super) fn of(game: Game, seats: [Seat; 2]) -> Session {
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
            file: None,
            is_saved: None,
        }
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

    /// Those that a person has to allow before they can play.
    pub fn programs_to_permit(&self) -> Vec<&Program> {
        let named = self.seats.iter().filter_map(|seat| seat.program());
        let mut programs: Vec<&Program> = named.filter(|_| self.needs_permission).collect();
        programs.dedup();
        programs
    }

    /// Only for a person's own yes.
    pub fn permitted(self) -> Session {
        Session { needs_permission: false, ..self }
    }

    /// The first word on this stands.
    pub fn with_saving(self, is_saved: bool) -> Session {
        Session { is_saved: self.is_saved.or(Some(is_saved)), ..self }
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

    /// With this game in it, once that has ended.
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

    /// Where it was loaded from.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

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
}

/// Wins go by the sides as they are now, and so change places when the players do. It is written
/// as the first side's wins, the second's, and the draws: `2-1-0`.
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
