//! `overleap lab bench`. Speed and memory are shown here, never asserted in tests.

mod coach;
mod collection;
mod engine;
mod files;
mod habits;
mod interface;
mod measure;
mod subjects;

pub use subjects::Bench;
