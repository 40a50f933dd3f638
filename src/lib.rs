//! Triangle and checkers, for the terminal and as a library.
//!
//! - [`triangle`] is a one-row race of ▲ against ■.
//! - [`checkers`] is simple checkers, with no kings and no forced jumps.
//! - [`run`] is the `overleap` program, which also plays American checkers.

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod api;
mod cli;
mod engine;
#[cfg(feature = "lab")]
mod lab;
mod play;
mod store;
mod tui;
mod words;

pub use api::{checkers, triangle};

/// Runs the `overleap` program with this process's arguments. The status is 0 for success, 1 for
/// bad data or a failure, and 2 for bad usage.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     overleap::run()
/// }
/// ```
pub fn run() -> std::process::ExitCode {
    #[cfg(feature = "lab")]
    if lab::is_asked_for() {
        return cli::exit_status(lab::run());
    }
    cli::exit_status(cli::run())
}
