//! What is kept of a game in order to list it and to find it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use super::file_game::FileGame;
use crate::engine::game::GameResult;
use crate::engine::openings::OpeningNames;
use crate::engine::pdn::{Problem, Reading};
use crate::engine::{Game, Position, Side};

/// Besides the players' names.
const SEARCHED_TAGS: [&str; 4] = ["Event", "Site", "Date", "Opening"];

/// In small, plain letters, so that `zoe` finds Zoë.
pub fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// Stands for a position, in a quarter of the room.
#[derive(Clone, Copy, PartialEq)]
pub struct Key(u64);

impl Key {
    pub fn of(position: &Position) -> Key {
        let mut hasher = DefaultHasher::new();
        position.hash(&mut hasher);
        Key(hasher.finish())
    }
}

#[derive(Clone)]
pub enum GameLocation {
    InFile(FileGame),
    Saved(PathBuf),
}

pub struct Entry {
    pub location: GameLocation,
    pub players: [Option<Box<str>>; 2],
    pub event: Box<str>,
    pub opening: Option<&'static str>,
    pub result: GameResult,
    pub error: Option<Box<Problem>>,
    /// Of its main line. `None` if it cannot be played at all.
    pub ends: Option<[Position; 2]>,
    /// As `folded` has it.
    pub(super) searchable: Box<str>,
    /// Every position of the main line.
    pub(super) trail: Box<[Key]>,
}

impl Entry {
    pub fn of(game: &Game, location: GameLocation, names: &OpeningNames) -> Entry {
        let positions = || game.line_from(game.root()).map(|node| &node.position);
        let players = Side::BOTH.map(|side| game.tags.player(side));
        let openings = names.along(positions());
        let mut words: Vec<&str> = players.into_iter().flatten().collect();
        words.extend(SEARCHED_TAGS.iter().filter_map(|name| game.tags.known(name)));
        words.extend(&openings);
        Entry {
            location,
            players: players.map(|name| name.map(Box::from)),
            event: game.tags.known("Event").unwrap_or_default().into(),
            opening: openings.last().copied(),
            result: game.result(),
            error: None,
            ends: Some([*game.start(), game.main_end().position]),
            searchable: folded(&words.join(" ")).into(),
            trail: positions().map(Key::of).collect(),
        }
    }

    pub fn of_reading(reading: Reading, place: FileGame, names: &OpeningNames) -> Entry {
        let entry = Entry::of(&reading.game, GameLocation::InFile(place), names);
        let error = reading.error.map(Box::new);
        if reading.is_playable {
            Entry { error, ..entry }
        } else {
            Entry { error, ends: None, trail: Box::default(), ..entry }
        }
    }

    /// The first at which its main line has this position.
    pub(super) fn ply_of(&self, key: Key) -> Option<usize> {
        self.trail.iter().position(|&known| known == key)
    }
}
