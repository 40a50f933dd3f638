//! Solving a puzzle or a lesson's position against the program's defence.

mod panel;
mod screen;
mod state;

pub use state::Practice;
