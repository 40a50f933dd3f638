//! Makes the embedded endgame tables.

pub mod dtm;
pub mod wdl;
