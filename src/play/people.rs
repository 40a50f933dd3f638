//! Which people sit in a game, and loading the list of them.

use anyhow::Result;

use super::rating::{self, Rating};
use super::session::Session;
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Seat, Side};
use crate::store::games::GameStore;
use crate::store::people::{People, Traces, file};
use crate::store::results::Results;
use crate::store::{Folders, progress};

/// The sides of the people in `seats`, with their names. Of two people, a second player without a
/// name is a guest, and is left out.
pub fn seated_people(
    seats: &[Seat; 2],
    player_one: Side,
) -> impl Iterator<Item = (Side, Option<&Name>)> {
    let seat = |side: Side| &seats[side.index()];
    let is_guest = move |side: Side| {
        *seat(side) == Seat::HUMAN && side != player_one && seat(!side).is_human()
    };
    let sides = [player_one, !player_one].into_iter();
    sides
        .filter(move |&side| seat(side).is_human() && !is_guest(side))
        .map(move |side| (side, seat(side).name()))
}

/// Gives the playing person's name to a first or lone person who has none.
pub fn with_player_named(mut seats: [Seat; 2], people: &People) -> [Seat; 2] {
    let player = people.playing();
    let is_seated = seats.iter().filter_map(Seat::name).any(|name| player.answers_to(Some(name)));
    let unnamed = seated_people(&seats, Side::First).find(|(_, name)| name.is_none());
    if let Some((side, _)) = unnamed.filter(|_| !is_seated) {
        seats[side.index()] = Seat::Human(player.name.clone());
    }
    seats
}

/// Makes one of the game's people the playing person, unless that one is seated already. A new game
/// adds its people to the list, but an old one brings nobody back.
pub fn welcome(session: &Session, people: &mut People) {
    let seated = || seated_people(session.seats(), session.player_one()).map(|(_, name)| name);
    for name in seated().flatten().filter(|_| !session.has_begun()) {
        people.add(name).ok();
    }
    let listed = seated().find(|&name| people.find_listed(name).is_some());
    if let Some(name) = listed.filter(|_| !seated().any(|name| people.playing().answers_to(name))) {
        people.switch_to(name);
    }
}

/// The level at which the menu would play `name`, and whether it follows their rating.
pub fn usual_level(
    name: Option<&Name>,
    kind: GameKind,
    people: &People,
    folders: &Folders,
) -> (Level, bool) {
    let (person, results) = (people.person(name), rating::load(folders).unwrap_or_default());
    let terms = person.terms(kind);
    (terms.level(Rating::of(&results.games, &person, kind).suited_level()), terms.suits_you)
}

/// Everyone. If there is no file of them yet, it is made from what an earlier release has stored.
pub fn load(folders: &Folders) -> Result<People> {
    if let Some(people) = file::load(folders)? {
        return Ok(people);
    }
    let results = Results::load(folders).ok().flatten().unwrap_or_default();
    let entries = progress::load(folders).unwrap_or_default();
    let has_legacy = entries.iter().any(|entry| entry.by.is_none());
    let traces = Traces {
        last_player: has_legacy.then(|| last_to_play_computer(folders)).flatten(),
        rated: results.games.into_iter().map(|game| game.person).collect(),
    };
    let people = People::from_earlier_release(folders, traces)?;
    if has_legacy || people != People::default() {
        // If this fails, the next change to the people says why.
        file::save(folders, &people, &people).ok();
    }
    Ok(people)
}

fn last_to_play_computer(folders: &Folders) -> Option<Name> {
    GameStore::new(folders).paths().iter().find_map(|path| {
        let session = Session::load(path).ok()?;
        let (side, _) = session.person_vs_computer()?;
        Some(session.seat(side).name().cloned())
    })?
}
