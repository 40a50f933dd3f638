//! Tests of the engine, and helpers for the other layers' tests.

mod choosing;
mod coach;
mod endings;
mod exact;
mod game;
pub mod grammar;
mod helpers;
mod ideas;
mod network;
mod odd_files;
mod pdn;
pub mod plain_solver;
mod race;
mod reference;
mod review;
mod rules;
mod search;
pub mod strategies;
mod written_text;

pub use helpers::*;
