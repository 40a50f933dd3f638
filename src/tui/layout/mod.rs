//! Where things go, as pure functions of the window's size.

mod page;
mod scene;
mod window;

pub use page::Page;
pub use scene::{Arrangement, Purpose, Scene};
pub use window::{MIN_SIZE, WIDE_WINDOW, gap_if, split_window};
