//! A match between two players.

use std::convert::Infallible;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::best::engine;
use super::game::Game;
use super::player::Player;
use super::terms::Error;
use crate::engine::ai::USUAL_TIME;
use crate::play::fresh_seed;
use crate::play::matches::{self, Entrant, MatchScore, Openings, Pairing};
use crate::words;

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
    /// In English.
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
        let entrants = vec![self.enter(one)?, self.enter(other)?];
        let contest =
            matches::Match::new(*start.start(), entrants, self.time.unwrap_or(USUAL_TIME));
        let stop = AtomicBool::new(false);
        contest.check(&stop).map_err(|(name, failure)| {
            Error(words::programs::failure(name, &failure, start.position()).to_string())
        })?;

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
                words::matches::ranking(&contest, &games),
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

    fn enter(&self, Player { seat, guest }: &Player) -> Result<(String, Entrant), Error> {
        let time = matches::computers_time(self.time, self.seed);
        let entrant = guest
            .clone()
            .map(Entrant::Guest)
            .or_else(|| Entrant::of(seat, self.start.0.kind(), time, &engine()));
        let name = seat.name().map_or_else(|| seat.to_string(), ToString::to_string);
        Ok((name, entrant.ok_or_else(|| Error(words::matches::NO_PEOPLE.to_owned()))?))
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.join("\n"))
    }
}
