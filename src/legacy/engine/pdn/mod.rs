//! Portable Draughts Notation. Text is split into games and items first, and resolved against
//! the rules second.

mod header;
mod record;
mod resolve;
mod scan;
mod tag;
#[cfg(test)]
mod tests;
mod write;

pub use record::{Entry, Play, Record, Sequence, result_text};
pub use scan::Place;
use scan::Scanner;

/// Far above any real collection, and small enough to hold in memory.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// A game as it was read: as much of it as makes sense, and what does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub record: Record,
    /// Where to read it again.
    pub place: Place,
    /// False if the header left no position to start from.
    pub is_playable: bool,
    /// What cut the game short, naming the line, the move and the cause.
    pub error: Option<String>,
    pub warnings: Vec<String>,
}

/// Reads the games in `text` one at a time. A bad game never costs the others.
pub fn read(text: &str) -> impl Iterator<Item = Reading> {
    read_from(text, Place::START)
}

/// Goes on from a `Reading`'s place in the same text.
pub fn read_from(text: &str, place: Place) -> impl Iterator<Item = Reading> {
    Scanner::new(text, place).filter_map(move |raw| resolve::resolve(text, &raw))
}
