//! Parts that several screens draw.

pub mod graph;
pub mod key_bar;
pub mod list;
pub mod logo;
pub mod move_list;
pub mod options;
mod parts;
mod text_field;

pub use parts::{board_message, chip, message, preview, scene, title};
pub use text_field::{Edit, TextField};
