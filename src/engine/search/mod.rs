//! Alpha-beta search, for any game and any evaluation.

mod analysis;
mod exchange;
mod fate;
mod limits;
mod node;
mod ordering;
mod root;
mod searchable;
mod threads;
mod transpositions;
pub mod tree;
mod tuning;
mod value;

pub use analysis::{Analysis, Line};
pub use exchange::exchange;
pub use fate::Fate;
pub use limits::Limits;
pub use node::{REMEMBERED_PLIES, Root};
pub use searchable::{Evaluate, Searchable};
pub use transpositions::TranspositionTable;
pub use tree::Search;
pub use tuning::Tuning;
pub use value::{MAX_ESTIMATE, Score, Value};
