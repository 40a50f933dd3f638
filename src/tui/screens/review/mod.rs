//! The review of a game: a graph of chances, the mistakes, the better lines, and second tries.

mod panel;
mod screen;
mod state;

pub use state::Review;
