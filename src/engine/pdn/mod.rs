//! Portable Draughts Notation. Text is split into games and items first, and resolved against
//! the rules second. Every tag, comment, glyph and variation that is read is written again.

mod given;
mod header;
mod item;
mod lexer;
mod margins;
mod moves;
mod problem;
mod read;
mod resolve;
mod restart;
mod scan;
mod tag;
mod word;
mod write;

pub use given::{NoPosition, given_position};
pub use header::is_structural;
pub use item::Location;
pub use problem::{Cause, Problem};
pub use read::{MAX_FILE_BYTES, NotOneGame, Reading, read, read_from, read_single};
pub use write::{write, write_closed_by};
