//! Openings: the deck that they are dealt from, and their names.

use std::collections::HashMap;

use super::game::Game;
use super::sets::{GameKind, Position};

/// Every named opening is reached within this many plies.
const NAMING_PLIES: usize = 10;

struct Listed {
    moves: &'static str,
    is_in_deck: bool,
    name: Option<&'static str>,
}

impl Listed {
    fn all(kind: GameKind) -> impl Iterator<Item = Listed> {
        kind.profile().openings.unwrap_or_default().lines().map(|line| {
            let mut fields = line.split('\t');
            Listed {
                moves: fields.next().unwrap_or_default(),
                is_in_deck: fields.next() == Some("deck"),
                name: fields.next(),
            }
        })
    }

    fn played(&self, kind: GameKind) -> Game {
        let start = Game::new(Position::start(kind));
        start.with_written_moves(self.moves).expect("the embedded openings are legal")
    }
}

/// The openings that tournaments deal, each as a game so far. Not every rule set has any.
pub fn deck(kind: GameKind) -> Vec<Game> {
    Listed::all(kind).filter(|listed| listed.is_in_deck).map(|listed| listed.played(kind)).collect()
}

/// The names of openings, by position, so that transpositions are recognised.
pub struct OpeningNames(HashMap<Position, &'static str>);

impl Default for OpeningNames {
    fn default() -> OpeningNames {
        let named = |&kind: &GameKind| {
            Listed::all(kind).filter_map(move |listed| {
                listed.name.map(|name| (*listed.played(kind).position(), name))
            })
        };
        OpeningNames(GameKind::ALL.iter().flat_map(named).collect())
    }
}

impl OpeningNames {
    /// The name of each opening that a line passes through. The last is the most exact.
    pub fn along<'a>(&self, line: impl Iterator<Item = &'a Position>) -> Vec<&'static str> {
        line.take(NAMING_PLIES + 1).filter_map(|position| self.0.get(position).copied()).collect()
    }

    /// The name of the opening of the moves up to the cursor.
    pub fn of(&self, game: &Game) -> Option<&'static str> {
        self.along((0..=game.ply()).map(|ply| &game.node_at(ply).position)).pop()
    }
}
