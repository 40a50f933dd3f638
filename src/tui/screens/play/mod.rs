//! A game being played.

mod cards;
mod coaching;
mod draw;
mod end_card;
mod finale;
mod primer;
mod screen;
mod state;

pub use state::Play;
