//! The study board: any game, with its variations and notes, the engine's lines and a review.

mod best_lines;
mod commands;
mod draw;
mod keys;
mod leaving;
mod message;
mod panel;
mod played_here;
mod review;
mod screen;
mod state;
mod tag_sheet;
mod trial;

pub use state::Study;
