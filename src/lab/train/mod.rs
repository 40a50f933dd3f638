//! NNUE training: `overleap lab self-play` labels positions, and `overleap lab learn` fits to them.

mod commands;
mod model;
mod pass;
mod samples;
mod selfplay;
mod starts;
mod weights;

pub use commands::{Learning, SelfPlay};
