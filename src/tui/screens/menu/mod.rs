//! The first screen. It asks which game, and with whom, and Enter starts one.

mod draw;
mod items;
mod layout;
mod screen;
mod state;

pub use state::Menu;
