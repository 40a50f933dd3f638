//! The players that can be asked for by name, on the command line or in a saved game.

use std::sync::Arc;

use super::computer::Computer;
use super::player::Player;
use crate::engine::ai::{Brain, Seed, Style};
use crate::engine::{GameKind, Who};

/// `None` for a person, and for a guest, who is brought to the table.
pub fn program_for(who: Who, kind: GameKind, seed: Seed, brain: &Brain) -> Option<Arc<dyn Player>> {
    match who {
        Who::Computer(level) => {
            let style = Style::of(level, kind, seed);
            Some(Arc::new(Computer { level, style, brain: brain.clone() }))
        }
        Who::Human | Who::Guest => None,
    }
}
