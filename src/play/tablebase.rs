//! Building the six-piece tablebase on the user's own machine, and reporting on its files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use parking_lot::Mutex;

use crate::engine::ai::Engine;
use crate::engine::search::TranspositionTable;
use crate::engine::sets::EvalData;
use crate::engine::sets::tablebase::{Flaw, MOST_PIECES, Material, Solver, Source, Tablebase};
use crate::store::Folders;
use crate::store::tablebase::TablebaseFolder;

/// What a whole build costs, rounded up from the figures in `docs/computer.md`.
const TIME_ON_ONE_CORE: Duration = Duration::from_secs(8 * 60);
pub const MEMORY_MEGABYTES: u32 = 500;
pub const DISK_MEGABYTES: u32 = 42;
/// Progress is reported in steps of this share of the work.
const SMALLEST_STEP: f64 = 0.001;
/// The first tables are the slowest for their size, so the estimate of the time left blends in the
/// usual pace, weighted as this share of the work.
const WEIGHT_OF_USUAL_PACE: f64 = 0.2;

/// An engine with whatever tablebase files the user has built. None is read until it is needed.
pub fn engine(folders: &Folders) -> Engine {
    let tablebase =
        TablebaseFolder::of(folders).map_or_else(|_| Tablebase::default(), Tablebase::with_source);
    Engine::new(Arc::new(EvalData::with_tablebase(tablebase)), TranspositionTable::USUAL_KILOBYTES)
}

/// A file that cannot be used.
#[derive(Clone, Debug, PartialEq)]
pub struct Unusable {
    pub file: PathBuf,
    pub flaw: Flaw,
}

/// The files that `engine` has needed and could not use, since this was last called.
pub fn unusable_files(engine: &Engine, folders: &Folders) -> Vec<Unusable> {
    let flaws = engine.eval_data.tablebase().take_flaws().into_iter();
    flaws
        .filter_map(|(material, flaw)| {
            Some(Unusable { file: TablebaseFolder::of(folders).ok()?.file(material), flaw })
        })
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuildStatus {
    /// The share that is built, from 0 to 1, including what was there before.
    pub share: f64,
    pub time_left: Duration,
}

impl BuildStatus {
    /// The status once a further share `done` has taken `time`.
    fn after(self, done: f64, time: Duration) -> BuildStatus {
        let usual_pace = self.time_left.as_secs_f64() / (1.0 - self.share).max(SMALLEST_STEP);
        let pace = (time.as_secs_f64() + usual_pace * WEIGHT_OF_USUAL_PACE)
            / (done + WEIGHT_OF_USUAL_PACE);
        let share = (self.share + done).min(1.0);
        BuildStatus { share, time_left: Duration::from_secs_f64(pace * (1.0 - share)) }
    }
}

/// What is in the folder, and so what is left to build.
#[derive(Clone, Debug)]
pub struct TablebaseStatus {
    pub folder: TablebaseFolder,
    /// Every material, in an order in which they can be built.
    wanted: Vec<Material>,
    lacking: Vec<(Material, Flaw)>,
}

impl TablebaseStatus {
    /// Surveys the user's folder, checking every byte of every file.
    pub fn of(folders: &Folders) -> Result<TablebaseStatus> {
        Ok(TablebaseStatus::of_only(TablebaseFolder::of(folders)?, Material::all(MOST_PIECES)))
    }

    pub fn of_only(folder: TablebaseFolder, wanted: Vec<Material>) -> TablebaseStatus {
        let flaw = |&material: &Material| Some((material, folder.open(material).err()?));
        TablebaseStatus { lacking: wanted.iter().filter_map(flaw).collect(), folder, wanted }
    }

    pub fn again(&self) -> TablebaseStatus {
        TablebaseStatus::of_only(self.folder.clone(), self.wanted.clone())
    }

    pub fn is_complete(&self) -> bool {
        self.lacking.is_empty()
    }

    pub fn is_begun(&self) -> bool {
        self.lacking.iter().filter(|(_, flaw)| *flaw == Flaw::Missing).count() < self.wanted.len()
    }

    /// Whether any file is damaged or unreadable. A missing file is only work left to do.
    pub fn has_damage(&self) -> bool {
        self.lacking.iter().any(|(_, flaw)| *flaw != Flaw::Missing)
    }

    pub fn unusable(&self) -> Vec<Unusable> {
        let unusable = |(material, flaw): &(Material, Flaw)| Unusable {
            file: self.folder.file(*material),
            flaw: flaw.clone(),
        };
        self.lacking.iter().map(unusable).collect()
    }

    /// One material of each pair that lacks a file. Its mirror, the other side to move, is built
    /// with it.
    fn to_build(&self) -> Vec<Material> {
        let mut pairs: Vec<Material> = Vec::new();
        for &(material, _) in &self.lacking {
            if !pairs.contains(&material.turned()) {
                pairs.push(material);
            }
        }
        pairs
    }

    /// The share of all the work that building one of `to_build` is.
    fn share_of(&self, pair: Material) -> f64 {
        let tables = if pair == pair.turned() { 1 } else { 2 };
        let all: f64 = self.wanted.iter().map(|material| material.entries() as f64).sum();
        (tables * pair.entries()) as f64 / all
    }

    /// The status before any work has shown how fast this machine is.
    pub fn outlook(&self, threads: usize) -> BuildStatus {
        let left =
            self.to_build().into_iter().map(|pair| self.share_of(pair)).sum::<f64>().min(1.0);
        BuildStatus {
            share: 1.0 - left,
            time_left: TIME_ON_ONE_CORE.mul_f64(left / threads as f64),
        }
    }

    /// Builds what is lacking, and says whether it got to the end. Each table is saved as soon as
    /// it is ready, so `stop` loses little.
    pub fn build(
        &self,
        threads: usize,
        stop: &AtomicBool,
        report: &mut (dyn FnMut(BuildStatus) + Send),
    ) -> Result<bool> {
        self.folder.prepare()?;
        let meter = Mutex::new(ProgressMeter::new(self.outlook(threads), report));
        for pair in self.to_build() {
            // A fresh tablebase frees all that the last pair had unpacked.
            let tablebase = &Tablebase::with_source(self.folder.clone());
            let share = self.share_of(pair);
            let on_progress = &|part: f64| meter.lock().add(share * part);
            match (Solver { tablebase, threads, stop, on_progress }).solve(pair) {
                Some(tables) => {
                    for (material, bytes) in tables {
                        self.folder.write(material, &bytes)?;
                    }
                }
                None if stop.load(Relaxed) => return Ok(false),
                None => bail!(
                    "a table in {} changed during the build; try again",
                    self.folder.path.display()
                ),
            }
        }
        Ok(true)
    }
}

/// Adds up the work that is done, and reports it as a `BuildStatus`.
struct ProgressMeter<'a> {
    at_start: BuildStatus,
    started: Instant,
    done: f64,
    reported: f64,
    report: &'a mut (dyn FnMut(BuildStatus) + Send),
}

impl<'a> ProgressMeter<'a> {
    fn new(
        at_start: BuildStatus,
        report: &'a mut (dyn FnMut(BuildStatus) + Send),
    ) -> ProgressMeter<'a> {
        ProgressMeter { at_start, started: Instant::now(), done: 0.0, reported: 0.0, report }
    }

    fn add(&mut self, share: f64) {
        self.done += share;
        if self.done - self.reported < SMALLEST_STEP {
            return;
        }
        self.reported = self.done;
        (self.report)(self.at_start.after(self.done, self.started.elapsed()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_but_not_a_slow_start() {
        let outlook = BuildStatus { share: 0.0, time_left: Duration::from_mins(10) };
        let minutes_left = |done, minutes| {
            let progress = outlook.after(done, Duration::from_mins(minutes));
            (progress.time_left.as_secs_f64() / 60.0).round()
        };
        assert_eq!(minutes_left(0.5, 5), 5.0);
        assert_eq!(minutes_left(0.03, 1), 13.0);
        assert_eq!(minutes_left(0.8, 24), 5.0);
        assert_eq!(minutes_left(1.0, 30), 0.0);
    }
}
