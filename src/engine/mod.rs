//! The games themselves. Nothing in here knows of terminals, files or English.

pub mod board;
pub mod search;
pub mod text;
