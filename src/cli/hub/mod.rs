//! The Hub protocol, by which other programs play American checkers against us.

pub mod protocol;
mod server;

pub use server::serve;
