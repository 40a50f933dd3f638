//! Benchmarks. Speed and memory are shown here, never asserted in tests.

mod engine;
mod files;
mod interface;
mod keys;
mod measure;
mod referee;
mod subjects;

pub use subjects::Bench;
