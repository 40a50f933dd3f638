//! Alpha-beta search, for any game and any evaluation.

mod limits;
mod node;
mod ordering;
pub mod searcher;
mod transpositions;
mod value;

pub use limits::{Limits, SearchOptions};
pub use node::{Evaluate, REPETITION_PLIES, Root, Searchable, exchange};
pub use searcher::Search;
pub use transpositions::TranspositionTable;
pub use value::{Analysis, Line, MAX_ESTIMATE, Score, Value, Wdl, sort_best_first};
