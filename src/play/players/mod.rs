//! Whatever can sit at a table and be asked for moves. Each kind is one file.

pub mod computer;
mod player;
mod roster;

pub use player::{Player, Reply};
pub use roster::program_for;
