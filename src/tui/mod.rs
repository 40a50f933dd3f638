//! The full-screen front end.

mod app;
mod area;
mod board;
mod canvas;
mod chooser;
mod context;
mod drawing;
mod events;
mod exercise;
mod keymap;
mod layout;
mod look;
mod preferences;
mod remark;
mod route;
mod screen;
mod screens;
mod solver;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

pub use events::run;
pub use look::{Capabilities, Charset};
pub use preferences::{Overrides, Preferences};
pub use route::StartScreen;
pub use terminal::columns;
