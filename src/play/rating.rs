//! A rating for each person and game, and the level that gives that person an even game.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::history::Summary;
use super::session::Session;
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Position};
use crate::store::games::GameStore;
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
    pub player_results: Vec<PlayerResult>,
}

impl Default for Rating {
    fn default() -> Rating {
        let glicko = Glicko2Rating { rating: points(NEWCOMERS_LEVEL), ..Glicko2Rating::new() };
        Rating { glicko, history: Vec::new(), player_results: Vec::new() }
    }
}

impl Rating {
    /// `games` are everyone's, oldest first.
    pub fn of(games: &[RatedGame], person: Option<&Name>, kind: GameKind) -> Rating {
        let mut rating = Rating::default();
        let identity = person.map(Name::identity);
        for game in games.iter().filter(|game| {
            game.kind == kind && game.person.as_ref().map(Name::identity) == identity
        }) {
            rating.add(game.level, game.player_result);
        }
        rating
    }

    pub fn add(&mut self, level: Level, player_result: PlayerResult) {
        self.player_results.push(player_result);
        let run = self
            .player_results
            .iter()
            .take_while(|&&earlier| earlier == self.player_results[0])
            .count();
        let least = match (self.player_results.len() - run).checked_sub(1) {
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
        self.history.push(self.glicko.rating);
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
        self.player_results.iter().filter(|&&given| given == player_result).count()
    }
}

/// `None` unless one person has played a whole game against the computer, with no help.
pub fn rated_game(session: &Session) -> Option<RatedGame> {
    let Summary { kind, date, against, is_assisted, id, .. } = Summary::of(session);
    let ((level, player_result), (side, _)) = against.zip(session.person_vs_computer())?;
    let start = session.game.start();
    let squares = start.shape().square_count();
    let is_whole = Position::start_at_width(kind, squares).as_ref() == Ok(start)
        && session.given_plies <= MOST_GIVEN_PLIES;
    let person = session.seat(side).name().cloned();
    (is_whole && squares >= NARROWEST && session.has_begun && !is_assisted).then_some(RatedGame {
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
