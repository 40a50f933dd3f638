//! The terminal: taking it over, listening to it, drawing on it, and giving it back.

mod frames;
mod incoming;
mod keys;
mod listeners;
mod modes;
#[cfg(unix)]
mod signals;

pub use incoming::Incoming;
pub use listeners::Listeners;
pub use modes::Terminal;
