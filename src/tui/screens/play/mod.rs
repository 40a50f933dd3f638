//! A game being played.

mod cards;
mod coaching;
mod draw;
mod end_card;
mod finale;
mod log_pane;
mod primer;
mod programs;
mod screen;
mod state;
mod trouble;

pub use state::Play;
