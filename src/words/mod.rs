//! Every sentence about a game that a person reads, for the screen and plain mode alike.
//!
//! The layers below give facts, and nothing branches on what is made of them here.

pub mod assessment;
pub mod coach;
pub mod commands;
pub mod files;
mod games;
pub mod grammar;
pub mod history;
pub mod ideas;
pub mod matches;
pub mod moves;
pub mod people;
pub mod play;
pub mod players;
pub mod pointing;
pub mod practice;
pub mod programs;
pub mod review;
pub mod story;
pub mod study;
mod table;
pub mod tablebase;
pub mod verify;

pub use games::{about_width, game, kept_as_written, position_error, side, unknown_game};
pub use players::PlayerNames;
