//! A game: a tree of moves with all that was written about them, and a cursor in it.

mod annotating;
mod editing;
mod history;
mod node;
mod notes;
mod outline;
mod result;
mod signed;
mod tags;
mod tree;

pub use history::Turn;
pub use node::{Node, NodeId, Step};
pub use notes::{Comment, Glyph};
pub use outline::OutlineRow;
pub use result::GameResult;
pub use tags::Tags;
pub use tree::Game;
