//! Makes the embedded endgame tables.

pub mod distances;
pub mod fates;
