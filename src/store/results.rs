//! `results.tsv`: the results of rated games, from which ratings are worked out.

use std::cell::Cell;
use std::collections::HashSet;

use anyhow::Result;

use super::append_log::AppendLog;
use super::folders::Folders;
use crate::engine::ai::Level;
use crate::engine::text::printable;
use crate::engine::{GameKind, Name, Outcome, Side};

pub const FILE: &str = "results.tsv";
const LOG: AppendLog = AppendLog { file: FILE, header: "overleap results 1" };

/// How one player did in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PlayerResult {
    Won,
    Drawn,
    Lost,
}

impl PlayerResult {
    pub fn of(side: Side, outcome: Outcome) -> PlayerResult {
        match outcome.winner {
            None => PlayerResult::Drawn,
            Some(winner) if winner == side => PlayerResult::Won,
            Some(_) => PlayerResult::Lost,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatedGame {
    pub date: String,
    pub kind: GameKind,
    pub level: Level,
    pub player_result: PlayerResult,
    /// `None` for someone who gave no name.
    pub person: Option<Name>,
    /// The same in every copy and fork of the game. Lines from before there were ids have none.
    pub id: Option<String>,
}

impl RatedGame {
    fn read(line: &str) -> Option<RatedGame> {
        let mut fields = line.split('\t');
        Some(RatedGame {
            date: fields.next()?.to_owned(),
            kind: fields.next()?.parse().ok()?,
            level: fields.next()?.parse().ok()?,
            player_result: fields.next()?.parse().ok()?,
            person: fields.next().and_then(Name::new),
            id: fields.next().filter(|id| !id.is_empty()).map(str::to_owned),
        })
    }

    fn line(&self) -> String {
        let RatedGame { date, kind, level, player_result, person, id } = self;
        let (date, level) = (printable(date), level.number());
        let person = person.as_ref().map_or("", Name::as_str);
        let id = id.as_deref().unwrap_or_default();
        format!("{date}\t{kind}\t{level}\t{player_result}\t{person}\t{id}")
    }

    pub fn is_same_game(&self, other: &RatedGame) -> bool {
        self.id.is_some() && self.id == other.id
    }

    /// Adds it to the file. False if the game has a result there already, which is the one that counts.
    pub fn record(&self, folders: &Folders) -> Result<bool> {
        let is_new = Cell::new(false);
        LOG.append(folders, |text| {
            is_new.set(!Results::read(text).games.iter().any(|game| game.is_same_game(self)));
            is_new.get().then(|| self.line())
        })?;
        Ok(is_new.get())
    }
}

#[derive(Debug, Default)]
pub struct Results {
    /// Oldest first, and each game once.
    pub games: Vec<RatedGame>,
    /// The numbers of the lines that cannot be read. They stay in the file.
    pub bad_lines: Vec<usize>,
}

impl Results {
    /// Of several results for one game, the first counts.
    pub fn of(games: impl IntoIterator<Item = RatedGame>) -> Results {
        let mut ids = HashSet::new();
        let is_first = |game: &RatedGame| game.id.clone().is_none_or(|id| ids.insert(id));
        Results { games: games.into_iter().filter(is_first).collect(), bad_lines: Vec::new() }
    }

    fn read(text: &str) -> Results {
        let lines = text.lines().zip(1..).skip(1).filter(|(line, _)| !line.trim().is_empty());
        let mut bad_lines = Vec::new();
        let games: Vec<RatedGame> = lines
            .filter_map(|(line, number)| {
                let game = RatedGame::read(line);
                bad_lines.extend(game.is_none().then_some(number));
                game
            })
            .collect();
        Results { bad_lines, ..Results::of(games) }
    }

    /// `None` if there is no file yet.
    pub fn load(folders: &Folders) -> Result<Option<Results>> {
        Ok(LOG.read(folders)?.as_deref().map(Results::read))
    }

    /// Starts the file with these, unless another program has just started it.
    pub fn start_file(&self, folders: &Folders) -> Result<()> {
        LOG.append(folders, |text| {
            let is_empty = text.lines().count() == 1;
            self.games.iter().filter(move |_| is_empty).map(RatedGame::line)
        })
    }
}
