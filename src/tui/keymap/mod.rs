//! Screens handle actions. Only this module knows which keys they are.

mod action;
mod command;
mod keys;

pub use action::{Action, Input, Typing};
pub(super) use command::commands;
pub use command::{Arrows, Command, Trigger};
pub use keys::{EVERYWHERE, Interruption, input_for, interruption};
