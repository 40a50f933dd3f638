//! The games that can be searched: those of the open file, and one's own.

mod catalogue;
mod entry;
mod file_game;
mod query;

pub use catalogue::{Continuation, GameRef, Library, SavedGames, SharedLibrary};
pub use entry::{Entry, Whereabouts};
pub use file_game::FileGame;
pub use query::Query;
