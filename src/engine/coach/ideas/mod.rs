//! Reasons that can be seen on the board. One is named only where the engine's line shows it.

mod fault;
mod finder;
mod idea;

pub use fault::Fault;
pub use finder::{find, rescue};
pub use idea::{Idea, Motif, Reason};
