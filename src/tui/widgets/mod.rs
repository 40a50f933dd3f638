//! Parts that several screens draw.

pub mod confetti;
pub mod graph;
pub mod key_bar;
pub mod lines;
pub mod list;
pub mod logo;
pub mod move_list;
pub mod move_tree;
pub mod options;
mod parts;
pub mod scene;
mod text_field;

pub use parts::{
    PORTRAIT_ROWS, card, chip, game_tabs, message, portrait, preview, side_line, title,
};
pub use text_field::{Edit, TextField};
