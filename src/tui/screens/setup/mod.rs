//! Sets up a position of any game, and says what makes one impossible.

mod draft;
mod screen;

pub use screen::SetupScreen;
