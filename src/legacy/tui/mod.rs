//! The full-screen front end.

mod app;
mod board;
mod canvas;
mod context;
mod events;
mod keymap;
mod layout;
mod look;
mod screen;
mod screens;
#[cfg(unix)]
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

pub use context::{Context, Overrides};
pub use events::run;
pub use look::{Abilities, Charset};

use crate::legacy::play::Session;

/// What to show first.
pub enum Opening {
    Menu,
    Game(Box<Session>),
    File { name: String, text: String },
}
