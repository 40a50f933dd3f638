//! Plays American checkers for a Hub client.

mod search;
mod server;

pub use server::serve;
