//! The command line: arguments in, one command run, an exit status out.

pub mod args;
mod dispatch;
mod files;
mod hub;
pub mod interactive;
mod manual;
pub mod matches;
mod output;
mod plain;
mod positions;
mod programs;
pub mod tablebase;
mod verify;

pub use dispatch::{exit_status, run};
