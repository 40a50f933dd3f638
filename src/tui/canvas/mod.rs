//! What screens draw on.

mod blocks;
mod picture;
mod surface;
mod text;

pub use picture::{ASPECT, EIGHTHS, Picture, Point};
pub use surface::{Canvas, Overlay};
pub use text::{Ink, Message, width, wrap, wrap_all};
