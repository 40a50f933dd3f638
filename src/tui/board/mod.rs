//! The board: where its squares are, what is on them, how it is drawn, and how it is played on.

mod animation;
mod checkerboard;
mod control;
mod discs;
mod draw;
mod figures;
mod geometry;
mod movement;
mod orientation;
mod outlines;
mod samples;
mod scenery;
mod stones;
mod view;

pub use animation::FRAME_TIME;
pub use control::{BoardControl, Response};
pub use draw::{draw, paint};
pub use geometry::{Geometry, Scale};
pub use orientation::Orientation;
pub use samples::{portrait, vignette};
pub use view::{BoardView, Mark, Motion};
