//! Builds WDL tables, a slice at a time, on several threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::thread;

use super::material::Material;
use super::packed::{ENTRIES_PER_BLOCK, WdlTable, pack_block};
use super::slice::Slice;
use super::wdl::Tablebase;
use crate::engine::search::{Searchable, Wdl};
use crate::engine::sets::american::American;
use crate::engine::sets::checkers::{MoversView, advancement};

/// Small slices are handed out several at a time, up to about this many entries.
const ENTRIES_PER_TASK: usize = 1 << 16;
/// Flags an entry that is stored. The other positions have a capture, which a probe plays instead.
const STORED: u8 = 0b100;

pub struct Solver<'a> {
    /// Must hold every table that a capture or a crowning leads to.
    pub tablebase: &'a Tablebase,
    pub threads: usize,
    pub stop: &'a AtomicBool,
    /// Called from any thread, with the share of the work that has just been done.
    pub on_progress: &'a (dyn Fn(f64) + Sync),
}

/// A table while it is built: a byte for each entry.
struct UnpackedTable {
    material: Material,
    entries: Vec<AtomicU8>,
}

impl UnpackedTable {
    fn write(&self, index: usize, view: MoversView, wdl: Wdl) {
        let is_stored = !American::from_view(view).can_capture();
        self.entries[index].store(wdl as u8 | if is_stored { STORED } else { 0 }, Relaxed);
    }

    #[inline(always)]
    fn read(&self, view: MoversView) -> Wdl {
        Wdl::ALL[usize::from(self.entries[self.material.index(view)].load(Relaxed) & !STORED)]
    }

    fn pack(&self) -> Vec<u8> {
        let stored = |entry: &AtomicU8| {
            let entry = entry.load(Relaxed);
            (entry & STORED != 0).then(|| Wdl::ALL[usize::from(entry & !STORED)])
        };
        let blocks = self.entries.chunks(ENTRIES_PER_BLOCK);
        let blocks: Vec<Vec<u8>> =
            blocks.map(|block| pack_block(block.iter().map(stored))).collect();
        WdlTable::assemble(self.material, &blocks)
    }
}

impl Solver<'_> {
    /// Solves `material` together with its mirror, the other side to move, since each needs the
    /// other. `None` if it was stopped, or a table that it rests on was missing.
    pub fn solve(&self, material: Material) -> Option<Vec<(Material, Vec<u8>)>> {
        let mut materials = vec![material, material.turned()];
        materials.dedup();
        let draft = |material: Material| UnpackedTable {
            material,
            entries: bytemuck::zeroed_vec(material.entries()),
        };
        let drafts: Vec<UnpackedTable> = materials.into_iter().map(draft).collect();

        let waves = waves(material);
        let slices: usize = waves.iter().map(Vec::len).sum();
        for wave in waves.iter().rev() {
            let tasks: Vec<&[MoversView]> =
                wave.chunks(ENTRIES_PER_TASK.div_ceil(material.entries_per_slice())).collect();
            self.run_in_parallel(&tasks, |task| {
                for &men in *task {
                    self.solve_slice(Slice::new(material, men), &drafts)?;
                }
                (self.on_progress)(task.len() as f64 / slices as f64);
                Some(())
            })?;
        }
        Some(drafts.iter().map(|draft| (draft.material, draft.pack())).collect())
    }

    fn solve_slice(&self, mut slice: Slice, drafts: &[UnpackedTable]) -> Option<()> {
        let draft_of = |material| drafts.iter().find(|draft| draft.material == material);
        let beyond = |position: &American| {
            let view = position.movers_view();
            match Material::of(view).and_then(draft_of) {
                Some(draft) => Some(draft.read(view)),
                None => self.tablebase.probe(position),
            }
        };
        while !slice.is_solved() {
            if self.stop.load(Relaxed) {
                return None;
            }
            slice.advance(&beyond)?;
        }
        slice.each_wdl(|material, index, view, wdl| {
            draft_of(material).expect("both sides have a draft").write(index, view, wdl);
        });
        Some(())
    }

    /// `None` if any task fails.
    fn run_in_parallel<T: Sync>(
        &self,
        tasks: &[T],
        work: impl Fn(&T) -> Option<()> + Sync,
    ) -> Option<()> {
        let taken = AtomicUsize::new(0);
        let take_tasks = || {
            while let Some(task) = tasks.get(taken.fetch_add(1, Relaxed)) {
                work(task)?;
            }
            Some(())
        };
        thread::scope(|scope| {
            // The work gets done without a thread that the system refuses.
            let helpers: Vec<_> = (1..self.threads.min(tasks.len()))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, take_tasks).ok())
                .collect();
            take_tasks()?;
            helpers.into_iter().try_for_each(|helper| helper.join().ok()?)
        })
    }
}

/// The slices, grouped by the rows that their men have covered. A man's move leads to the next
/// wave, so the slices in one wave do not depend on each other.
fn waves(material: Material) -> Vec<Vec<MoversView>> {
    // With equal material, a slice is also that of the board turned round.
    let is_repeat =
        |men: &MoversView| material == material.turned() && men.turned().groups() < men.groups();
    let mut waves = Vec::new();
    for men in material.placings_of_men().filter(|men| !is_repeat(men)) {
        let rows = (advancement(men.men) + advancement(men.turned().men)) as usize;
        if waves.len() <= rows {
            waves.resize(rows + 1, Vec::new());
        }
        waves[rows].push(men);
    }
    waves
}
