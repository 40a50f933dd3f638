//! Triangle and checkers.

mod api;
mod engine;

pub use api::{checkers, triangle};
