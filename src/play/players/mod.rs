//! Whatever can sit at a table and be asked for moves. Each kind is one file.

mod computer;
mod player;

pub use computer::Computer;
pub use player::{Player, Reply};
