//! Games being played, whatever shows them.

pub mod clock;
pub mod history;
pub mod hub;
pub mod picks;
pub mod players;
pub mod pointer;
mod report;
mod room;
pub mod saved;
mod seed;
mod series;
mod session;
mod table;
#[cfg(test)]
mod tests;
pub mod training;
pub mod workers;

pub use report::{Act, Failure, Report};
pub use room::Room;
pub use seed::{fresh_seed, seed_from};
pub use series::Series;
pub use session::Session;
pub use table::Table;
