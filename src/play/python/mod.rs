//! Python files that began as programming exercises: calling their functions, and checking them.

mod board;
mod host;
pub mod values;
pub mod verify;

pub use board::OwnBoard;
pub use host::{CHOOSE_MOVE, Call, CutShort, Host, Keep, LOAD_TIMEOUT};
