//! Triangle and checkers, for the terminal and as a library.
//!
//! - [`Game`] is a game of Triangle, simple checkers or American checkers.
//! - [`Player::bot`] seats your own code, in a [`Match`] or on the full screen with `play`.
//! - [`triangle`] and [`checkers`] are the first two games on bare boards, as programming exercises
//!   have them.
//! - `run` is the `overleap` program.
//!
//! `play` and `run` need the default feature `terminal`. Without it, nothing for terminals or
//! command lines is compiled.

// The layers below the program have much in them that only it uses.
#![cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]

/// The examples in the docs run as tests.
#[cfg(all(doctest, feature = "terminal"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/bots.md")]
struct Docs;

mod api;
#[cfg(feature = "terminal")]
mod cli;
mod engine;
#[cfg(feature = "lab")]
mod lab;
mod play;
mod store;
#[cfg(feature = "terminal")]
mod tui;
mod words;

#[cfg(feature = "terminal")]
pub use api::play;
pub use api::{
    Bot, Error, Forfeit, Game, Level, Match, Move, Outcome, Piece, Player, Rules, Side, Standing,
    checkers, triangle,
};

/// Runs the `overleap` program with this process's arguments. The status is 0 for success, 1 for
/// bad data or a failure, and 2 for bad usage.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     overleap::run()
/// }
/// ```
#[cfg(feature = "terminal")]
pub fn run() -> std::process::ExitCode {
    #[cfg(feature = "lab")]
    if lab::is_asked_for() {
        return cli::exit_status(lab::run());
    }
    cli::exit_status(cli::run())
}
