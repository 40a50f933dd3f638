//! A rating for each person and game, and the level that gives that person an even game.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::history::Summary;
use super::session::Session;
use crate::engine::ai::Level;
use crate::engine::{GameKind, Position};
use crate::store::games::GameStore;
use crate::store::people::Person;
use crate::store::results::{PlayerResult, RatedGame, Results};
use crate::store::{Folders, files};

const POINTS_A_LEVEL: f64 = 100.0;
const BELOW_FIRST_LEVEL: f64 = 500.0;
const NEWCOMERS_LEVEL: Level = Level::NOVICE;
/// The levels are what ratings are measured by, so their own ratings are all but certain.
const LEVELS_DEVIATION: f64 = 30.0;
/// Glicko-2 grows sure of itself within a few games, which suits a pool far narrower than this ladder.
/// So its deviation has a floor: this one while every game has gone the same way, and after that
/// each of `LEAST_DEVIATIONS` in turn, staying at the last.
const WHILE_UNPLACED: f64 = 600.0;
const LEAST_DEVIATIONS: [f64; 6] = [330.0, 270.0, 220.0, 180.0, 140.0, 110.0];
/// With this many levels between the players, a win for the stronger leaves the rating as it is.
const FAR_APART: i32 = 3;
/// A row that is narrower, or a game that is begun later, says little about the player.
const NARROWEST: usize = 7;
const MOST_GIVEN_PLIES: usize = 3;

fn points(level: Level) -> f64 {
    BELOW_FIRST_LEVEL + POINTS_A_LEVEL * f64::from(level.number())
}

#[derive(Clone, Debug)]
pub struct Rating {
    glicko: Glicko2Rating,
    /// The rating after each game.
    pub history: Vec<f64>,
    /// Each game's level and result.
    pub games: Vec<(Level, PlayerResult)>,
    /// The results that have moved the rating.
    telling: Vec<PlayerResult>,
    /// The latest game went to whoever was far stronger, which proves nothing.
    pub was_foregone: bool,
}

impl Default for Rating {
    fn default() -> Rating {
        let glicko = Glicko2Rating { rating: points(NEWCOMERS_LEVEL), ..Glicko2Rating::new() };
        let (history, games, telling) = Default::default();
        Rating { glicko, history, games, telling, was_foregone: false }
    }
}

impl Rating {
    /// `games` are everyone's, oldest first.
    pub fn of(games: &[RatedGame], person: &Person, kind: GameKind) -> Rating {
        let mut rating = Rating::default();
        let is_own =
            |game: &&RatedGame| game.kind == kind && person.answers_to(game.person.as_ref());
        for game in games.iter().filter(is_own) {
            rating.add(game.level, game.player_result);
        }
        rating
    }

    pub fn add(&mut self, level: Level, player_result: PlayerResult) {
        let lead = i32::from(self.suited_level().number()) - i32::from(level.number());
        self.was_foregone = match player_result {
            PlayerResult::Won => lead >= FAR_APART,
            PlayerResult::Drawn => false,
            PlayerResult::Lost => lead <= -FAR_APART,
        };
        self.games.push((level, player_result));
        if !self.was_foregone {
            self.update(level, player_result);
        }
        self.history.push(self.glicko.rating);
    }

    fn update(&mut self, level: Level, player_result: PlayerResult) {
        self.telling.push(player_result);
        let run = self.telling.iter().take_while(|&&earlier| earlier == self.telling[0]).count();
        let least = match (self.telling.len() - run).checked_sub(1) {
            None => WHILE_UNPLACED,
            Some(since) => LEAST_DEVIATIONS[since.min(LEAST_DEVIATIONS.len() - 1)],
        };
        let own = Glicko2Rating { deviation: self.glicko.deviation.max(least), ..self.glicko };
        let opponent = Glicko2Rating {
            rating: points(level),
            deviation: LEVELS_DEVIATION,
            ..Glicko2Rating::new()
        };
        let outcome = match player_result {
            PlayerResult::Won => Outcomes::WIN,
            PlayerResult::Drawn => Outcomes::DRAW,
            PlayerResult::Lost => Outcomes::LOSS,
        };
        (self.glicko, _) = glicko2(&own, &opponent, &outcome, &Glicko2Config::new());
        // Off the ladder there is nobody to be measured against, and the way back would only be long.
        self.glicko.rating =
            self.glicko.rating.clamp(BELOW_FIRST_LEVEL, points(Level::MASTER) + POINTS_A_LEVEL);
    }

    /// `None` before the first game.
    pub fn points(&self) -> Option<f64> {
        self.history.last().copied()
    }

    pub fn suited_level(&self) -> Level {
        let distance = |level: &Level| (points(*level) - self.glicko.rating).abs() as u32;
        Level::all().min_by_key(distance).unwrap_or(NEWCOMERS_LEVEL)
    }

    pub fn count(&self, player_result: PlayerResult) -> usize {
        self.games.iter().filter(|&&(_, given)| given == player_result).count()
    }
}

/// Whether one person plays a whole game against the computer, which counts unless help is taken.
pub fn is_rateable(session: &Session) -> bool {
    let start = session.game.start();
    let squares = start.shape().square_count();
    session.person_vs_computer().is_some()
        && Position::start_at_width(start.kind(), squares).as_ref() == Ok(start)
        && session.given_plies <= MOST_GIVEN_PLIES
        && squares >= NARROWEST
}

/// Whether help is all that keeps the game from being rated.
pub fn is_unrated_for_help(session: &Session) -> bool {
    is_rateable(session) && session.is_assisted
}

/// `None` unless the game is rateable, finished, and without help.
pub fn rated_game(session: &Session) -> Option<RatedGame> {
    let Summary { kind, date, against, is_assisted, id, .. } = Summary::of(session);
    let ((level, player_result), (side, _)) = against.zip(session.person_vs_computer())?;
    let person = session.seat(side).name().cloned();
    (is_rateable(session) && session.has_begun && !is_assisted).then_some(RatedGame {
        date,
        kind,
        level,
        player_result,
        person,
        id,
    })
}

/// Whether help was taken in any saved copy or fork of `game`, as in a second running program.
pub fn has_assisted_copy(game: &RatedGame, folders: &Folders) -> bool {
    let Some(id) = &game.id else { return false };
    let is_copy = |path: &Path| files::read_text(path).is_ok_and(|text| text.contains(id));
    let is_assisted = |path: &Path| Session::load(path).is_ok_and(|session| session.is_assisted);
    GameStore::new(folders).paths().iter().any(|path| is_copy(path) && is_assisted(path))
}

/// Everyone's results. If there is no file of them yet, it is made from the saved games.
pub fn load(folders: &Folders) -> Result<Results> {
    if let Some(results) = Results::load(folders)? {
        return Ok(results);
    }
    let paths = GameStore::new(folders).paths();
    let (mut games, mut assisted) = (Vec::new(), HashSet::new());
    for session in paths.iter().rev().filter_map(|path| Session::load(path).ok()) {
        games.extend(rated_game(&session));
        assisted.extend(session.id.clone().filter(|_| session.is_assisted));
    }
    games.retain(|game| game.id.as_ref().is_none_or(|id| !assisted.contains(id)));
    let results = Results::of(games);
    if !paths.is_empty() {
        results.start_file(folders)?;
    }
    Ok(results)
}
