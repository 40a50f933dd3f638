//! The command line: arguments in, one command run, an exit status out.

pub mod args;
mod dispatch;
mod files;
mod hub;
mod interactive;
mod manual;
mod output;
mod plain;
mod positions;

pub use dispatch::{exit_status, run};
