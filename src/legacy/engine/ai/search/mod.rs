//! Alpha-beta search, for any game and any evaluation.

mod memory;
mod ordering;
mod root;
mod searchable;
mod settings;
mod tree;

pub use memory::Memory;
pub use root::{Root, Search};
pub use searchable::Searchable;
pub use settings::{Limits, Tuning};
#[cfg(feature = "lab")]
pub use tree::Searcher;
pub use tree::outlasts_quiet_limit;
