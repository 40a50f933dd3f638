//! `overleap lab bench`. Speed and memory are shown here, never asserted in tests.

mod coach;
mod collection;
mod endings;
mod engine;
mod files;
mod habits;
mod interface;
mod keys;
mod measure;
mod rating;
mod referee;
mod subjects;

pub use subjects::Bench;
