//! What screens draw on.

mod pixels;
mod surface;
mod text;

pub use pixels::Pixels;
pub use surface::{Canvas, Overlay};
pub use text::{Ink, Message, width, wrap};
