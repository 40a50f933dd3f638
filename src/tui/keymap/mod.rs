//! Screens handle actions. Only this module knows which keys they are.

mod action;
mod burst;
mod command;
mod keys;

pub use action::{Action, Input, Typing};
pub use burst::Burst;
pub(super) use command::commands;
pub use command::{Arrows, Command, Trigger};
pub use keys::{EVERYWHERE, Interruption, input_for, interruption};
