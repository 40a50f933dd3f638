//! A game being played.

mod coaching;
mod panel;
mod screen;
mod state;

pub use state::Play;
