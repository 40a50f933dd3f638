//! The first screen. Enter starts a game.

mod items;
mod screen;

pub use screen::Menu;
