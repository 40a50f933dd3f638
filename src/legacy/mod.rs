//! The program as released. It keeps running while each layer is rebuilt beside it.

pub mod api;
pub mod cli;
mod engine;
#[cfg(feature = "lab")]
mod lab;
mod play;
mod store;
mod tui;
