//! Screens handle actions. Only this module knows which keys they are.

mod action;
mod answers;
#[cfg(any(windows, test))]
pub mod console;
mod keys;

pub(super) use action::commands;
pub use action::{Action, Arrows, Command, Input, Trigger, Typing};
pub use answers::{AnswerFilter, Sifted};
pub use keys::{EVERYWHERE, Interruption, input_for, interruption};
