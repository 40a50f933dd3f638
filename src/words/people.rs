//! The people at the keyboard, and their choices.

use super::games;
use super::players::{level_description, short_name};
use crate::engine::ai::Level;
use crate::engine::{GameKind, Name, Side};
use crate::store::people::{NameTaken, Person, Terms};

pub const ABOUT_PEOPLE: &str = "Each person has their own level, lessons, puzzles and games.";
pub const ABOUT_FRIEND: &str = "Two people with names keep a score from game to game.";
pub const TO_NAME_FRIEND: &str = "To keep a score, add people under Playing.";
pub const TO_RENAME: &str = "The right arrow renames or removes.";
pub const LAST_PERSON: &str = "Someone has to be playing. Add another person first.";
pub const ABOUT_CLOCK: &str = "Minutes each, plus seconds for every move.";
pub const ABOUT_RANDOM_OPENING: &str = "Start three plies in, from an opening dealt at random.";
pub const ABOUT_SUITING: &str = "The computer's level follows your results, for an even game.";
pub const GUEST: &str = "A guest";

pub fn name(person: &Person) -> String {
    person.name.as_ref().map_or("No name yet".to_owned(), short_name)
}

/// "Ann's games", "My games".
pub fn whose(things: &str, person: &Person) -> String {
    person
        .name
        .as_ref()
        .map_or(format!("My {things}"), |name| format!("{}'s {things}", short_name(name)))
}

pub fn ask_for_friend(person: &Person) -> String {
    format!("Who plays against {}?", person.name.as_ref().map_or("you".to_owned(), short_name))
}

pub fn with_friend(friend: Option<&Name>) -> String {
    friend.map_or("on this keyboard".to_owned(), |name| format!("with {}", short_name(name)))
}

pub fn name_taken(wanted: &Name, NameTaken(owner): &NameTaken) -> String {
    match owner.as_ref().filter(|owner| owner.identity() != wanted.identity()) {
        Some(owner) => format!("{} had that name before. Add a letter to it.", short_name(owner)),
        None => "Someone has that name already. Add a letter to it.".to_owned(),
    }
}

pub fn ask_to_remove(person: &Person) -> String {
    match &person.name {
        Some(name) => format!(
            "Remove {}? Their games stay, and adding the name again brings all back.",
            short_name(name)
        ),
        None => "Remove the person with no name? Their games stay, and adding a blank name brings all back.".to_owned(),
    }
}

pub fn not_read(cause: &str) -> String {
    format!("Names and choices are not kept for now: {cause}")
}

pub fn not_saved(cause: &str) -> String {
    format!("Names and choices not saved: {cause}")
}

/// "Level 12 of 20. Sees most shots, and knows the endings."
pub fn about_level(terms: &Terms, suited: Level) -> String {
    let level = terms.level(suited);
    let suiting = if terms.suits_you {
        "It follows your results, for an even game.".to_owned()
    } else {
        format!("Level {} would suit you.", suited.number())
    };
    format!(
        "Level {} of {}. {} {suiting}",
        level.number(),
        Level::MASTER.number(),
        level_description(level)
    )
}

/// The terms that differ from the usual ones, other than the level.
pub fn further_terms(kind: GameKind, terms: &Terms) -> Vec<String> {
    let profile = kind.profile();
    let has_other_width = profile.widths.is_some_and(|widths| widths.usual != terms.width);
    let moves_second = terms.side_against_computer() == Some(Side::Second);
    let further = [
        terms.clock().map(|clock| format!("clock {clock}")),
        moves_second.then(|| format!("as {}", games::side(kind, Side::Second))),
        has_other_width.then(|| format!("width {}", terms.width)),
        (terms.random_opening && profile.openings.is_some()).then(|| "random opening".to_owned()),
    ];
    further.into_iter().flatten().collect()
}

/// What can be chosen for a game.
pub fn choices(kind: GameKind) -> Vec<String> {
    let width = kind.profile().widths.map(|_| "width");
    ["sides", "clock"].into_iter().chain(width).map(str::to_owned).collect()
}
