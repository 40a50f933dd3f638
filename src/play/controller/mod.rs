//! The one loop that takes turns. It asks whose turn it is, runs the clock, checks each move, saves,
//! and reports what happened. The screen, plain mode and matches only feed it and show its reports.

mod own_game;
mod saver;
mod saving;
mod seating;
mod thinking;
mod turns;

pub use own_game::OwnGame;
pub use turns::GameController;
