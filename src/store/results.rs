//! The results of rated games, from which ratings are worked out.

use anyhow::Result;

use super::append_log::AppendLog;
use super::files;
use super::folders::Folders;
use crate::engine::ai::Level;
use crate::engine::text::printable;
use crate::engine::{GameKind, Name};

const LOG: AppendLog = AppendLog { file: "results.tsv", header: "overleap results 1" };

/// How a person did against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum PlayerResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatedGame {
    pub date: String,
    pub kind: GameKind,
    pub level: Level,
    pub player_result: PlayerResult,
    /// `None` for someone who gave no name.
    pub person: Option<Name>,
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
        })
    }

    fn line(&self) -> String {
        let RatedGame { date, kind, level, player_result, person } = self;
        let person = person.as_ref().map_or("", Name::as_str);
        format!("{}\t{kind}\t{}\t{player_result}\t{person}", printable(date), level.number())
    }

    /// Adds it to the file, unless that is damaged or newer.
    pub fn record(&self, folders: &Folders) -> Result<()> {
        LOG.append(folders, &self.line())
    }
}

/// Oldest first. `None` if there is no file yet.
pub fn load(folders: &Folders) -> Result<Option<Vec<RatedGame>>> {
    Ok(LOG.read(folders)?.map(|text| text.lines().filter_map(RatedGame::read).collect()))
}

/// Starts the file with `games`, unless it has been started already.
pub fn begin(folders: &Folders, games: &[RatedGame]) -> Result<()> {
    let lines = [LOG.header.to_owned()].into_iter().chain(games.iter().map(RatedGame::line));
    files::create(&folders.data(LOG.file)?, &lines.map(|line| line + "\n").collect::<String>())
        .map(drop)
}
