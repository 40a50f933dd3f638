//! Players, the caller's own code included, and games between them: in a match, or on the screen.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parking_lot::Mutex;

use super::game::{Error, Game, Level, Move, fresh_engine};
use crate::engine::ai::Budget;
use crate::engine::{self, Name, Seat};
use crate::play::matches::{self, Entrant, MatchScore, Openings, Pairing};
use crate::play::players::{self, PlayerSetup, Reply};
use crate::play::{Failure, fresh_seed};
use crate::words;

/// A player of your own. Any closure from `&Game` to [`Move`] is one.
pub trait Bot: Send {
    /// One of `game.legal_moves()`, of which there is at least one. Another move, or a panic,
    /// forfeits a game in a match, and pauses one on the screen.
    fn choose_move(&mut self, game: &Game) -> Move;
}

impl<F: FnMut(&Game) -> Move + Send> Bot for F {
    fn choose_move(&mut self, game: &Game) -> Move {
        self(game)
    }
}

impl Bot for Box<dyn Bot> {
    fn choose_move(&mut self, game: &Game) -> Move {
        self.as_mut().choose_move(game)
    }
}

/// Someone to seat. It parses from whatever `--second` takes: `club`, `human:Ann`, `game.py`,
/// `bot:COMMAND`. Its clones share one [`Bot`].
#[derive(Clone, Debug)]
pub struct Player {
    seat: Seat,
    guest: Option<Arc<dyn players::Player>>,
}

impl Player {
    /// A person at the keyboard.
    #[must_use]
    pub fn human() -> Player {
        Player { seat: Seat::HUMAN, guest: None }
    }

    /// The computer.
    #[must_use]
    pub fn computer(level: Level) -> Player {
        Player { seat: Seat::Computer(level.0), guest: None }
    }

    /// Your own code, by the `name` that screens and records give it. It runs on another thread,
    /// and is waited for however long it takes.
    #[must_use]
    pub fn bot(name: &str, bot: impl Bot + 'static) -> Player {
        Player { seat: Seat::Guest(Name::new(name)), guest: Some(Arc::new(Guest(Mutex::new(bot)))) }
    }

    fn enter(&self) -> Result<(String, Entrant), Error> {
        let entrant = self.guest.clone().map(Entrant::guest).or_else(|| Entrant::of(&self.seat));
        let name = self.seat.name().map_or_else(|| self.seat.to_string(), Name::to_string);
        Ok((name, entrant.ok_or_else(|| Error(words::matches::NO_PEOPLE.to_owned()))?))
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Player, Error> {
        Ok(Player {
            seat: text.parse().map_err(|fault| Error(words::players::bad_seat(fault)))?,
            guest: None,
        })
    }
}

struct Guest<B>(Mutex<B>);

impl<B: Bot> players::Player for Guest<B> {
    fn choose(&self, game: &engine::Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        Ok(self.0.lock().choose_move(&Game(game.clone())).0.into())
    }
}

/// Games between two players, one after another, as `overleap match` plays them. Sides alternate,
/// and from the usual start of checkers each pair of games has an opening of its own.
///
/// ```
/// use overleap::{Game, Level, Match, Player, Rules};
///
/// let hasty = Player::bot("hasty", |game: &Game| game.legal_moves()[0]);
/// let contest = Match::new(Game::new(Rules::SimpleCheckers)).games(4).seed(1);
/// let standing = contest.play(&hasty, &Player::computer(Level::CLUB))?;
/// assert_eq!((standing.lost, standing.games.len()), (4, 4));
/// # Ok::<(), overleap::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    start: Game,
    games: usize,
    time: Option<Duration>,
    seed: Option<u64>,
}

/// How a match went for the player who was named first. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The games that it won.
    pub won: usize,
    /// The games that were drawn.
    pub drawn: usize,
    /// The games that it lost.
    pub lost: usize,
    /// Every game. That player has the first side in the first, the third, and so on.
    pub games: Vec<Game>,
    /// The games that either player lost by a fault.
    pub forfeits: Vec<Forfeit>,
    report: Vec<String>,
}

/// A game that was lost by an illegal move, a panic, an exception, an exit, or time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// Its place in [`Standing::games`], whose outcome says who lost.
    pub game: usize,
    /// The fault, in English.
    pub cause: String,
}

impl Match {
    /// Twenty games from `start`.
    pub fn new(start: Game) -> Match {
        Match { start, games: matches::USUAL_GAMES as usize, time: None, seed: None }
    }

    /// Sets the number of games.
    pub fn games(self, games: usize) -> Match {
        Match { games, ..self }
    }

    /// Sets the time for a move of [`Level::MASTER`](crate::Level::MASTER) or of an outside
    /// program. It is a second unless it is set.
    pub fn time(self, time: Duration) -> Match {
        Match { time: Some(time), ..self }
    }

    /// Makes the openings repeat, and the computer's play too unless a time is set.
    pub fn seed(self, seed: u64) -> Match {
        Match { seed: Some(seed), ..self }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If the start is a finished game, or a player is a person or a program that cannot start.
    pub fn play(&self, one: &Player, other: &Player) -> Result<Standing, Error> {
        let start = &self.start.0;
        if let Some(refusal) = words::matches::nothing_to_play(start) {
            return Err(Error(refusal));
        }
        let (names, entrants): (Vec<_>, Vec<_>) =
            [one.enter()?, other.enter()?].into_iter().unzip();
        let entrants =
            words::players::numbered_namesakes(names).into_iter().zip(entrants).collect();
        let setup =
            PlayerSetup::for_match(start.kind(), self.time, self.seed.is_some(), &fresh_engine());
        let contest = matches::Match::with_setup(*start.start(), entrants, setup);
        let stop = AtomicBool::new(false);
        if let Some((place, failure)) = contest.non_starters(&stop).first() {
            let explanation =
                words::programs::failure(contest.name(*place), failure, start.position());
            return Err(Error(explanation.to_string()));
        }

        let seed = self.seed.unwrap_or_else(fresh_seed);
        let openings = Openings::from(start.first_plies(start.ply()), seed);
        let mut games = Vec::new();
        let Ok(()) = contest.run(
            Pairing::schedule(&[[0, 1]], self.games, &openings, seed),
            &stop,
            |played| {
                games.push(played);
                Ok::<(), Infallible>(())
            },
        );
        let MatchScore { won, drawn, lost, .. } = MatchScore::of(0, &games);
        Ok(Standing {
            won,
            drawn,
            lost,
            report: [
                words::matches::ranking(&contest, &games, 0),
                words::matches::faults(&contest, &games),
            ]
            .concat(),
            forfeits: games
                .iter()
                .enumerate()
                .filter_map(|(place, played)| {
                    Some(Forfeit { game: place, cause: words::matches::forfeit(played)? })
                })
                .collect(),
            games: games.into_iter().map(|played| Game(played.game)).collect(),
        })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.join("\n"))
    }
}

/// Plays on from `game` on the full screen, as `overleap play` does, until the person quits. A
/// [`Bot`](crate::Bot) must not print meanwhile, since the screen is ours. A game with one is saved
/// only on request, since nothing could resume it. Afterwards, signals have their default effects.
///
/// # Errors
/// If there is no terminal.
///
/// ```no_run
/// use overleap::{Game, Player, Rules};
///
/// let hasty = Player::bot("hasty", |game: &Game| game.legal_moves()[0]);
/// overleap::play(&Game::new(Rules::Triangle), &Player::human(), &hasty)?;
/// # Ok::<(), overleap::Error>(())
/// ```
#[cfg(feature = "terminal")]
pub fn play(game: &Game, first: &Player, second: &Player) -> Result<(), Error> {
    use crate::cli::args::Display;
    use crate::cli::interactive;
    use crate::play::Session;

    let players = [first, second];
    let session = Session::new(game.0.clone(), players.map(|player| player.seat.clone()))
        .with_guests(players.map(|player| player.guest.clone()));
    let has_bot = players.iter().any(|player| player.guest.is_some());
    let session = if has_bot { session.with_autosave(false) } else { session };
    interactive::start(session, &Display::default()).map_err(|error| Error(format!("{error:#}")))
}
