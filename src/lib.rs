//! Triangle and checkers.

mod api;
mod engine;
mod play;
mod store;

pub use api::{checkers, triangle};
