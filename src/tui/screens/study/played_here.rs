//! The moves that other games have in the position on the board.

use crate::engine::Position;
use crate::play::catalogue::{Continuation, SharedCatalogue};
use crate::tui::context::Context;

#[derive(Default)]
pub struct PlayedHere {
    pub continuations: Vec<Continuation>,
    pub is_reading: bool,
    /// The position, and the number of games, that they were counted for.
    counted: Option<(Position, usize)>,
}

impl PlayedHere {
    pub fn update(&mut self, position: &Position, catalogue: &SharedCatalogue, cx: &mut Context) {
        cx.poll(catalogue, true);
        let catalogue = catalogue.lock();
        self.is_reading = catalogue.is_reading();
        let due = Some((*position, catalogue.count(true)));
        if self.counted != due {
            self.counted = due;
            self.continuations = catalogue.played_in(position);
        }
    }
}
