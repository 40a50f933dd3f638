//! Retrograde analysis of one slice: the positions that share a placing of the men, so that only
//! kings' steps lead from one to another.
//!
//! A conversion (a capture or a man's move) leaves the slice. Given the WDL beyond each, the slice
//! is solved backwards from them. The WDL tables are built a slice at a time, and a won ending is
//! played by the distance to conversion (DTC) that this finds.

use std::sync::Arc;

use parking_lot::Mutex;

use super::material::{self, Material};
use super::wdl::Tablebase;
use crate::engine::board::grid::SQUARES;
use crate::engine::board::{Rules, bits};
use crate::engine::search::Wdl;
use crate::engine::sets::checkers::{Checkers, MoversView, NEIGHBOURS, Variant};

/// The positions that one call of `advance` deals with: about a millisecond's worth.
const POSITIONS_PER_ADVANCE: usize = 8192;

#[derive(Clone, Copy)]
enum Cell {
    /// A position that is still unresolved at the end is drawn.
    Unresolved {
        /// The moves that are not yet known to lose.
        moves_left: u8,
    },
    /// `plies` is the DTC, which includes the converting move.
    Won {
        plies: u8,
    },
    Lost {
        plies: u8,
    },
}

/// The positions with one side to move, in the order of `Material::index_in_slice`.
struct Half {
    material: Material,
    men: MoversView,
    kings: Vec<u32>,
    enemy_kings: Vec<u32>,
    cells: Vec<Cell>,
}

impl Half {
    fn new(material: Material, men: MoversView) -> Half {
        Half {
            material,
            men,
            kings: material::all_placings(SQUARES, material.kings),
            enemy_kings: material::all_placings(SQUARES, material.enemy_kings),
            cells: Vec::with_capacity(material.entries_per_slice()),
        }
    }

    #[inline(always)]
    fn view(&self, index: u32) -> MoversView {
        let row = self.kings.len() as u32;
        MoversView {
            kings: self.kings[(index % row) as usize],
            enemy_kings: self.enemy_kings[(index / row) as usize],
            ..self.men
        }
    }

    #[inline(always)]
    fn is_possible(&self, view: MoversView) -> bool {
        let men = self.men.men | self.men.enemy_men;
        view.kings & view.enemy_kings == 0 && (view.kings | view.enemy_kings) & men == 0
    }

    fn holds(&self, view: MoversView) -> bool {
        view.without_kings() == self.men && Material::of(view) == Some(self.material)
    }
}

pub struct Slice {
    halves: [Half; 2],
    /// For each half, the positions at the distance that is being propagated.
    frontier: [Vec<u32>; 2],
    /// For each half, the positions that have been resolved one ply further.
    next: [Vec<u32>; 2],
}

impl Slice {
    /// The unsolved slice with the men where they are in `view`.
    pub fn new(material: Material, view: MoversView) -> Slice {
        let men = view.without_kings();
        Slice {
            halves: [Half::new(material, men), Half::new(material.turned(), men.turned())],
            frontier: Default::default(),
            next: Default::default(),
        }
    }

    fn unclassified_half(&self) -> Option<usize> {
        self.halves.iter().position(|half| half.cells.len() < half.material.entries_per_slice())
    }

    pub fn is_solved(&self) -> bool {
        self.unclassified_half().is_none()
            && self.frontier.iter().chain(&self.next).all(Vec::is_empty)
    }

    /// Does about a millisecond's work. `None` if `beyond` lacks the WDL of a converted position.
    pub fn advance<V: Variant>(
        &mut self,
        beyond: &impl Fn(&Checkers<V>) -> Option<Wdl>,
    ) -> Option<()> {
        if let Some(side) = self.unclassified_half() {
            return self.classify_more(side, beyond);
        }
        if self.frontier.iter().all(Vec::is_empty) {
            std::mem::swap(&mut self.frontier, &mut self.next);
        }
        for side in 0..2 {
            for _ in 0..POSITIONS_PER_ADVANCE {
                let Some(index) = self.frontier[side].pop() else { break };
                self.propagate(side, index);
            }
        }
        Some(())
    }

    fn classify_more<V: Variant>(
        &mut self,
        side: usize,
        beyond: &impl Fn(&Checkers<V>) -> Option<Wdl>,
    ) -> Option<()> {
        let half = &mut self.halves[side];
        for index in
            (half.cells.len()..half.material.entries_per_slice()).take(POSITIONS_PER_ADVANCE)
        {
            let view = half.view(index as u32);
            let cell = if half.is_possible(view) {
                classify(&Checkers::from_view(view), beyond)?
            } else {
                Cell::Unresolved { moves_left: 0 }
            };
            match cell {
                Cell::Unresolved { .. } => {}
                Cell::Lost { plies: 0 } => self.frontier[side].push(index as u32),
                _ => self.next[side].push(index as u32),
            }
            half.cells.push(cell);
        }
        Some(())
    }

    /// Updates the predecessors of a resolved position, by unmaking each king's step.
    #[inline(always)]
    fn propagate(&mut self, side: usize, index: u32) {
        let settled = self.halves[side].cells[index as usize];
        let view = self.halves[side].view(index).turned();
        let empty = !(view.own() | view.enemy());
        let earlier = &mut self.halves[1 - side];
        let row = earlier.material.index_in_slice(MoversView { kings: 0, ..view });
        for to in bits(view.kings.into()) {
            for from in bits((NEIGHBOURS[to as usize] & empty).into()) {
                let index = row + material::rank(view.kings ^ (1 << to | 1 << from));
                let cell = &mut earlier.cells[index];
                // With no moves left to refute, the predecessor must capture, so it cannot step.
                let Cell::Unresolved { moves_left: moves_left @ 1.. } = *cell else { continue };
                *cell = match settled {
                    Cell::Lost { plies } => Cell::Won { plies: plies.saturating_add(1) },
                    Cell::Won { plies } if moves_left == 1 => {
                        Cell::Lost { plies: plies.saturating_add(1) }
                    }
                    _ => Cell::Unresolved { moves_left: moves_left - 1 },
                };
                if !matches!(cell, Cell::Unresolved { .. }) {
                    self.next[1 - side].push(index as u32);
                }
            }
        }
    }

    /// The distance to conversion from `view`, if the winner hurries and the loser delays.
    fn dtc(&self, view: MoversView) -> Option<u8> {
        let half = self.halves.iter().find(|half| half.holds(view))?;
        match *half.cells.get(half.material.index_in_slice(view))? {
            Cell::Won { plies } | Cell::Lost { plies } => Some(plies),
            Cell::Unresolved { .. } => None,
        }
    }

    /// Visits every position of a solved slice, with its material and its index in that table.
    pub fn each_wdl(&self, mut visit: impl FnMut(Material, usize, MoversView, Wdl)) {
        for half in &self.halves {
            let start = half.material.index(half.men);
            for (index, cell) in half.cells.iter().enumerate() {
                let view = half.view(index as u32);
                let wdl = match cell {
                    Cell::Unresolved { .. } => Wdl::Draw,
                    Cell::Won { .. } => Wdl::Win,
                    Cell::Lost { .. } => Wdl::Loss,
                };
                if half.is_possible(view) {
                    visit(half.material, start + index, view, wdl);
                }
            }
        }
    }
}

/// The first state of `position`, from its conversions alone.
#[inline(always)]
fn classify<V: Variant>(
    position: &Checkers<V>,
    beyond: &impl Fn(&Checkers<V>) -> Option<Wdl>,
) -> Option<Cell> {
    let mut steps = 0;
    let mut best = Some(Wdl::Loss);
    position.each_move(|bit_move| {
        if position.is_repeatable(bit_move) {
            steps += 1;
        } else if let Some(known @ (Wdl::Loss | Wdl::Draw)) = best {
            best = beyond(&position.after(bit_move)).map(|wdl| known.max(-wdl));
        }
    });
    Some(match (best?, steps) {
        (Wdl::Win, _) => Cell::Won { plies: 1 },
        (Wdl::Loss, 0) => Cell::Lost { plies: position.can_move().into() },
        (Wdl::Loss, _) => Cell::Unresolved { moves_left: steps },
        (Wdl::Draw, 0) => Cell::Unresolved { moves_left: 0 },
        (Wdl::Draw, _) => Cell::Unresolved { moves_left: steps + 1 },
    })
}

/// A slice with this many kings has five million entries. With one more it would take seconds and
/// over 100 MB, so six kings are left to the search.
const MAX_KINGS: u8 = 5;
/// Enough for the games of a match that are played side by side.
const CAPACITY: usize = 4;

/// A slice's material and men, from the side of whoever first asked for it.
type SliceKey = (Material, MoversView);

/// Slices that are solved on demand, for playing won endings.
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
