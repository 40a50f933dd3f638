//! The stages that have been worked on lately, for playing won endings.

use parking_lot::Mutex;

use super::fates::Fates;
use super::material::Material;
use super::stage::Stage;
use crate::engine::sets::checkers::{Checkers, Variant};

/// A stage with this many has five million positions. With one more it would take seconds, and
/// such endings are easy for the search.
const MOST_KINGS: u8 = 5;
/// Enough for the games of a match that are played side by side.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Stages {
    /// The latest is last. One that is being worked on is taken out, so nobody waits for it.
    recent: Mutex<Vec<Stage>>,
}

impl Stages {
    /// As `Stage::plies`. It works until that is known or `give_up` says so, and what is done is
    /// kept for the next caller.
    pub fn plies<V: Variant>(
        &self,
        position: &Checkers<V>,
        fates: &Fates,
        give_up: &dyn Fn() -> bool,
    ) -> Option<u8> {
        let view = position.movers_view();
        let material = Material::of(view)
            .filter(|material| material.kings + material.enemy_kings <= MOST_KINGS)?;
        let kept = self.recent.lock().extract_if(.., |stage| stage.holds(view)).next();
        let mut stage = kept.unwrap_or_else(|| Stage::new(material, view));
        while !stage.is_solved() && !give_up() {
            stage.advance(&|later: &Checkers<V>| fates.of(later))?;
        }
        let found = stage.plies(view).filter(|_| stage.is_solved());
        let mut recent = self.recent.lock();
        recent.push(stage);
        if recent.len() > KEPT {
            recent.remove(0);
        }
        found
    }
}
