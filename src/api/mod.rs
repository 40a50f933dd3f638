//! The library's public functions. Whatever is public here is kept for good.

mod best;
pub mod checkers;
pub mod triangle;
