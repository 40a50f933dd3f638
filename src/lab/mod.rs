//! Tools for working on the engine: benchmarks, matches, training, and making the assets.

mod bench;
mod commands;
mod eval_data;
mod fit;
mod matches;
mod networks;
mod pictures;
mod puzzles;
mod running;
mod tablebase;
mod train;

pub use commands::{is_asked_for, run};
