//! What the saved games add up to: the one to continue, the tally, and the level to try next.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::session::Session;
use crate::engine::ai::Level;
use crate::engine::{GameKind, Outcome, Seat, Side};
use crate::store::games::{Bookmark, Shelf};

/// How many results in a row prompt a change of level.
pub const RUN: usize = 3;
/// How many of the latest games are looked through for such a run.
const RECENT_GAMES: usize = 100;

fn unfinished(path: &Path) -> Option<Session> {
    Session::load(path).ok().filter(|session| session.finish.is_none())
}

/// The latest unfinished game. The bookmark usually spares a search of the folder.
pub fn latest_unfinished(shelf: &Shelf, stop: &AtomicBool) -> Option<Session> {
    match shelf.bookmark() {
        Bookmark::NoneUnfinished => None,
        _ => search_for_unfinished(shelf, stop),
    }
}

/// Like `latest_unfinished`, but it looks even when the bookmark says that there is none, in case a
/// game was copied in.
pub fn search_for_unfinished(shelf: &Shelf, stop: &AtomicBool) -> Option<Session> {
    let bookmark = shelf.bookmark();
    if let Bookmark::Game(path) = &bookmark
        && let Some(session) = unfinished(path)
    {
        return Some(session);
    }
    let paths = shelf.paths();
    let found = paths.iter().take_while(|_| !stop.load(Relaxed)).find_map(|path| unfinished(path));
    // A game saved during the search has set a better bookmark.
    if !paths.is_empty() && !stop.load(Relaxed) && shelf.bookmark() == bookmark {
        shelf.set_bookmark(&match found.as_ref().and_then(Session::path) {
            Some(path) => Bookmark::Game(path.to_owned()),
            None => Bookmark::NoneUnfinished,
        });
    }
    found
}

/// How a person did against the computer.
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
    pub seats: [Seat; 2],
    pub plies: usize,
    pub outcome: Option<Outcome>,
    pub is_assisted: bool,
    /// For a finished game of one person against the computer.
    pub against: Option<(Level, Fortune)>,
}

fn fortune(side: Side, outcome: Outcome) -> Fortune {
    match outcome.winner {
        None => Fortune::Drawn,
        Some(winner) if winner == side => Fortune::Won,
        Some(_) => Fortune::Lost,
    }
}

impl Summary {
    pub fn of(session: &Session) -> Summary {
        let outcome = session.finish.map(|finish| finish.outcome);
        let duel = session.duel().zip(outcome);
        Summary {
            kind: session.game.kind(),
            date: session.date().unwrap_or_default().to_owned(),
            seats: session.seats.clone(),
            plies: session.game.ply(),
            outcome,
            is_assisted: session.is_assisted,
            against: duel.map(|((side, level), outcome)| (level, fortune(side, outcome))),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// How many of them used hints or undo.
    pub assisted: usize,
}

pub fn tallies<'a>(
    summaries: impl IntoIterator<Item = &'a Summary>,
) -> BTreeMap<(GameKind, Level), Tally> {
    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    for summary in summaries {
        let Some((level, fortune)) = summary.against else { continue };
        let tally = tallies.entry((summary.kind, level)).or_default();
        match fortune {
            Fortune::Won => tally.won += 1,
            Fortune::Drawn => tally.drawn += 1,
            Fortune::Lost => tally.lost += 1,
        }
        tally.assisted += usize::from(summary.is_assisted);
    }
    tallies
}

/// The level to try after a run of wins or of losses against `level`. Wins with help don't count.
pub fn suggestion(shelf: &Shelf, kind: GameKind, level: Level) -> Option<Level> {
    let paths = shelf.paths();
    let sessions = paths.iter().take(RECENT_GAMES).filter_map(|path| Session::load(path).ok());
    let run: Vec<Summary> = sessions
        .map(|session| Summary::of(&session))
        .filter(|summary| summary.kind == kind && summary.against.is_some())
        .take(RUN)
        .collect();
    let is_run_of = |fortune| {
        run.len() == RUN && run.iter().all(|summary| summary.against == Some((level, fortune)))
    };
    if is_run_of(Fortune::Won) && run.iter().all(|summary| !summary.is_assisted) {
        level.stronger()
    } else if is_run_of(Fortune::Lost) {
        level.gentler()
    } else {
        None
    }
}
