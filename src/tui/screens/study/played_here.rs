//! The moves that other games have in the position on the board.

use crate::engine::Position;
use crate::play::library::{Continuation, SharedLibrary};
use crate::tui::context::Context;

#[derive(Default)]
pub struct PlayedHere {
    pub continuations: Vec<Continuation>,
    pub is_reading: bool,
    /// The position, and the number of games, that they were counted for.
    counted: Option<(Position, usize)>,
}

impl PlayedHere {
    pub fn update(&mut self, position: &Position, library: &SharedLibrary, cx: &mut Context) {
        cx.keep_up(library, true);
        let library = library.lock();
        self.is_reading = library.is_reading();
        let due = Some((*position, library.count(true)));
        if self.counted != due {
            self.counted = due;
            self.continuations = library.played_in(position);
        }
    }
}
