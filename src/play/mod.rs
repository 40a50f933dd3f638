//! Games being played, whatever shows them.

pub mod board_cursor;
pub mod catalogue;
pub mod clock;
mod controller;
pub mod course;
pub mod editor;
pub mod failure;
pub mod history;
pub mod hub;
pub mod matches;
pub mod move_builder;
pub mod outside;
pub mod players;
pub mod python;
pub mod rating;
mod report;
pub mod saved;
mod services;
mod session;
pub mod tablebase;
#[cfg(test)]
mod tests;
pub mod workers;

pub use controller::{GameController, OwnGame};
pub use failure::Failure;
pub use report::{GameCommand, GameEvent};
pub use services::Services;
pub use session::{Series, Session, fresh_seed, seed_from};
pub use workers::cores;
