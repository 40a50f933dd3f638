//! The screens, one to a file or a folder. None knows another: they name a `Route`.

mod browser;
mod file_picker;
mod games;
mod launch;
mod lessons;
mod menu;
mod names;
mod new_game;
mod onward;
mod pager;
mod paste;
mod permission;
mod play;
mod practice;
mod progress;
mod puzzles;
mod router;
mod settings;
mod setup;
mod study;
mod tablebase;
mod typed_path;

pub use menu::Menu;
pub use pager::Pager;
pub use router::open;
