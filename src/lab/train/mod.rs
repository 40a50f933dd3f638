//! Learns an evaluation: play with the current weights, fit new ones to those games, and repeat.

mod commands;
mod model;
mod pass;
mod rounds;
mod samples;
mod selfplay;
mod starts;
mod weights;

pub use commands::{Learning, SelfPlay};
pub use rounds::Training;
