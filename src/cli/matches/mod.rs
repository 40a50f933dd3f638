//! `overleap match`.

mod command;
pub mod recorder;

pub use command::run;
