//! Learns an evaluation from self-play: play with the current weights, fit them, and repeat.

mod model;
mod rounds;
mod selfplay;

pub use rounds::Training;
