//! The board: where its squares are, what is on them, how it is drawn, and how it is played on.

mod animation;
mod control;
mod draw;
mod geometry;
mod glyphs;
mod pictures;
mod view;

pub use control::{BoardControl, Response};
pub use draw::draw;
pub use geometry::{Geometry, neighbour};
pub use view::{BoardView, Mark};
