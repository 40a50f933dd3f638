//! The games that can be searched: those of the open file, and one's own.

mod entry;
mod file_game;
mod index;
mod query;

pub use entry::{Entry, GameLocation};
pub use file_game::FileGame;
pub use index::{Catalogue, Continuation, GameRef, SavedGames, SharedCatalogue};
pub use query::Query;
