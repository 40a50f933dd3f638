//! Line-by-line play with no escape codes, for screen readers and pipes.

mod board;
mod browse;
mod console;
mod game;
mod menu;

pub use browse::browse;
pub use console::Console;
pub use game::play;
pub use menu::choose_game;
