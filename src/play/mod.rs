//! Games being played, whatever shows them.

pub mod clock;
pub mod failure;
pub mod history;
pub mod hub;
pub mod library;
pub mod matches;
pub mod notebook;
pub mod outside;
pub mod picks;
pub mod players;
pub mod pointer;
pub mod python;
pub mod rating;
mod report;
mod room;
pub mod saved;
mod seed;
mod series;
mod session;
mod table;
pub mod tablebase;
#[cfg(test)]
mod tests;
pub mod training;
pub mod workers;

pub use failure::Failure;
pub use report::{Act, Report};
pub use room::Room;
pub use seed::{fresh_seed, seed_from};
pub use series::Series;
pub use session::Session;
pub use table::{OwnGame, Table};
pub use workers::cores;
