//! Alpha-beta search, for any game and any evaluation.

mod analysis;
mod exchange;
mod limits;
mod node;
mod options;
mod ordering;
mod root;
mod searchable;
mod threads;
mod transpositions;
pub mod tree;
mod value;
mod wdl;

pub use analysis::{Analysis, Line};
pub use exchange::exchange;
pub use limits::Limits;
pub use node::{REPETITION_PLIES, Root};
pub use options::SearchOptions;
pub use searchable::{Evaluate, Searchable};
pub use transpositions::TranspositionTable;
pub use tree::Search;
pub use value::{MAX_ESTIMATE, Score, Value};
pub use wdl::Wdl;
