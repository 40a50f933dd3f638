//! The games themselves. Nothing in here knows of terminals, files or English.

pub mod board;
pub mod game;
mod notation;
pub mod pdn;
pub mod search;
pub mod sets;
pub mod text;
