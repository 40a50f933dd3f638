//! What the saved games add up to: the one to continue, and the tallies.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::people::seated_people;
use super::session::{Series, Session};
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Outcome, Seat, Side};
use crate::store::games::{Bookmark, GameStore};
use crate::store::people::{People, Person};

pub use crate::store::results::PlayerResult;

fn unfinished(path: &Path) -> Option<Session> {
    Session::load(path).ok().filter(|session| session.finish.is_none())
}

/// The latest unfinished game that is open to whoever is playing. The bookmark usually spares a
/// search of the folder.
pub fn latest_unfinished(
    game_store: &GameStore,
    people: &People,
    stop: &AtomicBool,
) -> Option<Session> {
    if game_store.bookmark() == Bookmark::NoneUnfinished {
        return None;
    }
    let is_own = |session: &Session| Summary::of(session).is_open_to_player(people);
    Some(search_for_unfinished(game_store, stop)?).filter(is_own).or_else(|| {
        let paths = game_store.paths().into_iter().take_while(|_| !stop.load(Relaxed));
        paths.filter_map(|path| unfinished(&path)).find(is_own)
    })
}

/// Anyone's latest unfinished game. It looks even when the bookmark says that there is none, in case
/// a game was copied in.
pub fn search_for_unfinished(game_store: &GameStore, stop: &AtomicBool) -> Option<Session> {
    let bookmark = game_store.bookmark();
    if let Bookmark::Game(path) = &bookmark
        && let Some(session) = unfinished(path)
    {
        return Some(session);
    }
    let paths = game_store.paths();
    let found = paths.iter().take_while(|_| !stop.load(Relaxed)).find_map(|path| unfinished(path));
    // A game saved during the search has set a better bookmark.
    if !paths.is_empty() && !stop.load(Relaxed) && game_store.bookmark() == bookmark {
        game_store.set_bookmark(&match found.as_ref().and_then(Session::path) {
            Some(path) => Bookmark::Game(path.to_owned()),
            None => Bookmark::NoneUnfinished,
        });
    }
    found
}

/// What a list needs to know of a saved game.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub kind: GameKind,
    pub date: String,
    pub seats: [Seat; 2],
    pub player_one: Side,
    pub plies: usize,
    pub outcome: Option<Outcome>,
    pub is_assisted: bool,
    /// For a finished game of one person against the computer.
    pub against: Option<(Level, PlayerResult)>,
    /// The same in every copy and fork of the game.
    pub id: Option<String>,
}

impl Summary {
    pub fn of(session: &Session) -> Summary {
        let outcome = session.finish.map(|finish| finish.outcome);
        let person_vs_computer = session.person_vs_computer().zip(outcome);
        Summary {
            kind: session.game.kind(),
            date: session.date().unwrap_or_default().to_owned(),
            seats: session.seats.clone(),
            player_one: session.player_one,
            plies: session.game.ply(),
            outcome,
            is_assisted: session.is_assisted,
            against: person_vs_computer
                .map(|((side, level), outcome)| (level, PlayerResult::of(side, outcome))),
            id: session.id.clone(),
        }
    }

    /// Whether the playing person played in it, or nobody did who is known.
    pub fn is_open_to_player(&self, people: &People) -> bool {
        let seated = seated_people(&self.seats, self.player_one);
        let known: Vec<&Person> = seated.filter_map(|(_, name)| people.find(name)).collect();
        known.is_empty() || known.contains(&people.playing())
    }

    /// With people called what they are called now.
    pub fn renamed(mut self, people: &People) -> Summary {
        let seated = seated_people(&self.seats, self.player_one);
        let now: Vec<_> = seated.map(|(side, name)| (side, people.person(name).name)).collect();
        for (side, name) in now {
            self.seats[side.index()] = Seat::Human(name);
        }
        self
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

/// `summaries` are newest first. Of a game that was finished in several forks, the oldest counts,
/// and help in any of them marks it.
pub fn tallies<'a>(
    summaries: impl DoubleEndedIterator<Item = &'a Summary> + Clone,
) -> BTreeMap<(GameKind, Level), Tally> {
    let mut tallies: BTreeMap<_, Tally> = BTreeMap::new();
    let mut counted = HashSet::new();
    let helped = summaries.clone().filter(|summary| summary.is_assisted);
    let helped: HashSet<&String> = helped.filter_map(|summary| summary.id.as_ref()).collect();
    for summary in summaries.rev() {
        let Some((level, player_result)) = summary.against else { continue };
        if summary.id.as_ref().is_some_and(|id| !counted.insert(id)) {
            continue;
        }
        let tally = tallies.entry((summary.kind, level)).or_default();
        match player_result {
            PlayerResult::Won => tally.won += 1,
            PlayerResult::Drawn => tally.drawn += 1,
            PlayerResult::Lost => tally.lost += 1,
        }
        let has_helped_fork = summary.id.as_ref().is_some_and(|id| helped.contains(id));
        tally.assisted += usize::from(summary.is_assisted || has_helped_fork);
    }
    tallies
}

/// How two people stand, over all their finished games. The first name has the first side's wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Rivalry {
    /// `None` for someone who gave no name.
    pub names: [Option<Name>; 2],
    pub score: Series,
}

/// In the order in which the pairs first come up, each with whoever began that series first.
pub fn rivalries<'a>(summaries: impl IntoIterator<Item = &'a Summary>) -> Vec<Rivalry> {
    let identities =
        |names: &[Option<Name>; 2]| names.each_ref().map(|name| name.as_ref().map(Name::identity));
    let mut rivalries: Vec<Rivalry> = Vec::new();
    let mut indices = HashMap::new();
    for summary in summaries {
        let are_people = summary.seats.iter().all(|seat| seat.is_human());
        let Some(outcome) = summary.outcome.filter(|_| are_people) else { continue };
        let names_from =
            |left: Side| [left, !left].map(|side| summary.seats[side.index()].name().cloned());
        let known = [summary.player_one, !summary.player_one]
            .into_iter()
            .find_map(|left| Some((*indices.get(&identities(&names_from(left)))?, left)));
        let (place, left) = known.unwrap_or_else(|| {
            indices.insert(identities(&names_from(summary.player_one)), rivalries.len());
            rivalries
                .push(Rivalry { names: names_from(summary.player_one), score: Series::default() });
            (rivalries.len() - 1, summary.player_one)
        });
        let winner =
            outcome.winner.map(|side| if side == left { Side::First } else { Side::Second });
        rivalries[place].score = rivalries[place].score.with(Outcome { winner, ..outcome });
    }
    rivalries
}
