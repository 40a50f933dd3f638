//! Screens handle actions. Only this module knows which keys they are.

mod action;
mod answers;
mod burst;
mod keys;

pub(super) use action::commands;
pub use action::{Action, Arrows, Command, Input, Trigger, Typing};
pub use answers::{AnswerFilter, Sifted};
pub use burst::Burst;
pub use keys::{EVERYWHERE, Interruption, input_for, interruption};
