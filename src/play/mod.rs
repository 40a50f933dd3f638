//! Games being played, whatever shows them.

pub mod board_cursor;
pub mod catalogue;
pub mod clock;
mod controller;
pub mod course;
pub mod document;
pub mod failure;
pub mod history;
pub mod hub;
pub mod matches;
pub mod outside;
pub mod people;
pub mod players;
pub mod python;
pub mod rating;
mod services;
pub mod session;
pub mod tablebase;
#[cfg(test)]
mod tests;
pub mod workers;

pub use controller::{GameCommand, GameController, GameEvent};
pub use document::{Document, SaveEvent};
pub use failure::Failure;
pub use services::Services;
pub use session::{Series, Session, fresh_seed, seed_from};
pub use workers::cores;
