//! Triangle and checkers, for the terminal and as a library.
//!
//! - [`triangle`] is a one-row race of ▲ against ■.
//! - [`checkers`] is simple checkers, with no kings and no forced jumps.
//! - [`run`] is the `overleap` program, which also plays American checkers.

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[allow(dead_code, unused_imports)]
mod engine;
mod legacy;
#[allow(dead_code, unused_imports)]
mod play;
#[allow(dead_code, unused_imports)]
mod store;
#[allow(dead_code, unused_imports)]
mod tui;
#[allow(dead_code, unused_imports)]
mod words;

pub use legacy::api::{checkers, triangle};
pub use legacy::cli::run;
