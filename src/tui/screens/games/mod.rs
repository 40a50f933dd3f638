//! The saved games and their tally.

mod rows;
mod screen;

pub use screen::MyGames;
