//! The stages that have been worked on lately, for playing won endings.

use std::sync::Arc;

use parking_lot::Mutex;

use super::material::Material;
use super::slice::Slice;
use super::wdl::Tablebase;
use crate::engine::sets::checkers::{Checkers, MoversView, Variant};

/// A slice with this many kings has five million entries. With one more it would take seconds and
/// over 100 MB, so six kings are left to the search.
const MAX_KINGS: u8 = 5;
/// Enough for the games of a match that are played side by side.
const CAPACITY: usize = 4;

/// A slice's material and men, from the side of whoever first asked for it.
type SliceKey = (Material, MoversView);

#[derive(Default)]
pub struct SliceCache {
    /// The slices that were used lately, with the latest last.
    recent: Mutex<Vec<(SliceKey, Arc<Mutex<Slice>>)>>,
}

impl SliceCache {
    /// Solves the slice of `position` until its DTC is known or `give_up` says so. The work is kept
    /// for the next caller, and concurrent callers take turns at it.
    pub fn dtc<V: Variant>(
        &self,
        position: &Checkers<V>,
        tablebase: &Tablebase,
        give_up: &dyn Fn() -> bool,
    ) -> Option<u8> {
        let view = position.movers_view();
        let material = Material::of(view)
            .filter(|material| material.kings + material.enemy_kings <= MAX_KINGS)?;
        let shared = self.find_or_start(material, view.without_kings());
        loop {
            let mut slice = shared.lock();
            if slice.is_solved() {
                return slice.dtc(view);
            } else if give_up() {
                return None;
            }
            slice.advance(&|later: &Checkers<V>| tablebase.probe(later))?;
        }
    }

    fn find_or_start(&self, material: Material, men: MoversView) -> Arc<Mutex<Slice>> {
        let keys = [(material, men), (material.turned(), men.turned())];
        let mut recent = self.recent.lock();
        let kept = recent.extract_if(.., |(key, _)| keys.contains(key)).next();
        let (key, slice) =
            kept.unwrap_or_else(|| (keys[0], Arc::new(Mutex::new(Slice::new(material, men)))));
        recent.push((key, slice.clone()));
        if recent.len() > CAPACITY {
            recent.remove(0);
        }
        slice
    }
}
