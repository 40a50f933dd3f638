//! Whatever can sit at a table and be asked for moves. Each kind is one file.

mod bot;
mod computer;
mod hub;
mod player;
mod python;
mod random;
mod roster;

pub use computer::Computer;
pub use player::{Player, Reply};
pub use random::Random;
pub use roster::{Absent, anchored, outside_player, player_for};
