//! What the saved games add up to: the one to continue, the tally, and the level to try next.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Session;
use crate::legacy::engine::ai::Level;
use crate::legacy::engine::{GameKind, Seat, Side};
use crate::legacy::store::games::{Bookmark, Shelf};

/// The latest unfinished game. The bookmark usually spares a search of the folder; `is_thorough`
/// searches even when it says that there is none, in case a game was copied in.
pub fn latest_unfinished(shelf: &Shelf, is_thorough: bool) -> Option<Session> {
    let unfinished = |path: &PathBuf| {
        Session::load(path).ok().filter(|session| session.game().outcome().is_none())
    };
    let bookmark = shelf.bookmark();
    match &bookmark {
        Bookmark::Game(path) if let Some(session) = unfinished(path) => return Some(session),
        Bookmark::NoneUnfinished if !is_thorough => return None,
        _ => {}
    }
    let paths = shelf.paths();
    let found = paths.iter().find_map(unfinished);
    // A game saved during the search has set a better bookmark.
    if !paths.is_empty() && shelf.bookmark() == bookmark {
        let path = found.as_ref().and_then(Session::path);
        shelf.set_bookmark(
            &path.map_or(Bookmark::NoneUnfinished, |path| Bookmark::Game(path.to_owned())),
        );
    }
    found
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fortune {
    Won,
    Drawn,
    Lost,
}

/// What a list needs to know of a saved game.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub kind: GameKind,
    pub date: String,
    pub players: String,
    pub result: String,
    pub is_finished: bool,
    pub is_assisted: bool,
    /// For a finished game of one person against the computer.
    pub against: Option<(Level, Fortune)>,
}

impl Summary {
    pub fn of(session: &Session) -> Summary {
        let (game, duel) = (session.game(), session.duel());
        let against =
            duel.zip(game.outcome()).map(|((side, level), outcome)| match outcome.winner {
                None => (level, Fortune::Drawn),
                Some(winner) if winner == side => (level, Fortune::Won),
                Some(_) => (level, Fortune::Lost),
            });
        let name = |side| match session.seat(side) {
            Seat::Human => "You",
            Seat::Computer(level) => level.title(),
        };
        let is_hot_seat = duel.is_none() && !session.is_watched();
        Summary {
            kind: game.kind(),
            date: session.date().unwrap_or_default().to_owned(),
            players: if is_hot_seat {
                "Two players".to_owned()
            } else {
                format!("{} v {}", name(Side::First), name(Side::Second))
            },
            result: match (against, game.outcome()) {
                (Some((_, fortune)), _) => ["won", "drawn", "lost"][fortune as usize].to_owned(),
                (None, Some(outcome)) => outcome.headline(game.kind()),
                (None, None) => format!("move {}", game.ply() / 2 + 1),
            },
            is_finished: game.outcome().is_some(),
            is_assisted: session.is_assisted(),
            against,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// By `Fortune`.
    pub games: [usize; 3],
    /// How many of them used hints or undo.
    pub assisted: usize,
}

pub fn tally<'a>(
    summaries: impl IntoIterator<Item = &'a Summary>,
) -> BTreeMap<(GameKind, Level), Score> {
    let mut tally: BTreeMap<_, Score> = BTreeMap::new();
    for summary in summaries {
        if let Some((level, fortune)) = summary.against {
            let score = tally.entry((summary.kind, level)).or_default();
            score.games[fortune as usize] += 1;
            score.assisted += usize::from(summary.is_assisted);
        }
    }
    tally
}

/// How many results in a row prompt a change of level.
pub const RUN: usize = 3;

/// The level to try after a run of wins or of losses against `level`. Wins with help don't count.
pub fn suggestion(shelf: &Shelf, kind: GameKind, level: Level) -> Option<Level> {
    const RECENT: usize = 100;
    let summaries = shelf
        .paths()
        .into_iter()
        .take(RECENT)
        .filter_map(|path| Some(Summary::of(&Session::load(&path).ok()?)));
    let run: Vec<Summary> = summaries
        .filter(|summary| summary.kind == kind && summary.against.is_some())
        .take(RUN)
        .collect();
    let all = |fortune| {
        run.len() == RUN && run.iter().all(|summary| summary.against == Some((level, fortune)))
    };
    if all(Fortune::Won) && run.iter().all(|summary| !summary.is_assisted) {
        level.stronger()
    } else {
        level.gentler().filter(|_| all(Fortune::Lost))
    }
}
