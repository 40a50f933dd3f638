//! The entries, which are made in the background, and what can be asked of them.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use parking_lot::Mutex;

use super::entry::{Entry, GameLocation, Key};
use super::file_game::FileGame;
use super::query::Query;
use crate::engine::game::GameResult;
use crate::engine::openings::OpeningNames;
use crate::engine::{Game, Move, Position};
use crate::play::services::Services;
use crate::play::session::Session;
use crate::play::workers::{Crash, Job};
use crate::store::games::GameStore;
use crate::store::pdn_file::PdnFile;

/// Games read between redraws.
const BATCH: usize = 1000;

/// It goes with a person from list to game and back, so that nothing is read twice.
pub type SharedCatalogue = Arc<Mutex<Catalogue>>;

/// The file's games come before one's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameRef {
    InFile(usize),
    Mine(usize),
}

/// A move that was made in some position, and how those games ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Continuation {
    pub played: Move,
    pub games: usize,
    /// For each side.
    pub wins: [usize; 2],
    pub draws: usize,
}

#[derive(Default)]
struct Index {
    entries: Vec<Entry>,
    /// `None` until it is needed.
    job: Option<Job<Vec<Entry>>>,
}

impl Index {
    fn collect(&mut self) -> Result<(), Crash> {
        if let Some(job) = &mut self.job {
            self.entries.extend(job.collect()?.into_iter().flatten());
        }
        Ok(())
    }
}

fn in_batches(
    entries: impl Iterator<Item = Entry>,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Vec<Entry>),
) {
    let mut entries = entries.take_while(|_| !stop.load(Relaxed)).peekable();
    while entries.peek().is_some() {
        report(entries.by_ref().take(BATCH).collect());
    }
}

/// Which of one's own games a library has.
#[derive(Clone, Default)]
pub enum SavedGames {
    #[default]
    All,
    /// That one is open already.
    AllBut(PathBuf),
    InOrder(Vec<PathBuf>),
}

impl SavedGames {
    fn paths(self, game_store: &GameStore) -> Vec<PathBuf> {
        match self {
            SavedGames::All => game_store.paths(),
            SavedGames::AllBut(open) => {
                game_store.paths().into_iter().filter(|path| *path != open).collect()
            }
            SavedGames::InOrder(paths) => paths,
        }
    }
}

#[derive(Default)]
pub struct Catalogue {
    pub file: Option<Arc<PdnFile>>,
    saved: SavedGames,
    /// Those on a study board, the latest last. A second board could undo the first one's work.
    pub on_boards: Vec<GameRef>,
    /// For a list to come back to.
    pub last_opened: Option<GameRef>,
    in_file: Index,
    mine: Index,
}

impl Catalogue {
    pub fn of_file(file: Arc<PdnFile>) -> SharedCatalogue {
        Arc::new(Mutex::new(Catalogue { file: Some(file), ..Catalogue::default() }))
    }

    pub fn of_saved(saved: SavedGames) -> SharedCatalogue {
        Arc::new(Mutex::new(Catalogue { saved, ..Catalogue::default() }))
    }

    /// Starts whatever reading is needed, and takes in what has been read. It never blocks.
    pub fn poll(&mut self, includes_mine: bool, services: &Services) -> Result<(), Crash> {
        if let Some(file) = self.file.clone().filter(|_| self.in_file.job.is_none()) {
            self.in_file.job = Some(services.workers.stream(move |stop, report| {
                let names = OpeningNames::default();
                let entry = |(place, reading)| Entry::of_reading(reading, place, &names);
                in_batches(FileGame::all(&file).map(entry), stop, report);
            }));
        }
        if includes_mine && self.mine.job.is_none() {
            let (game_store, saved) =
                (services.game_store.clone(), std::mem::take(&mut self.saved));
            self.mine.job = Some(services.workers.stream_after_io(move |stop, report| {
                let names = OpeningNames::default();
                let entry = |path: PathBuf| {
                    let record = Session::load(&path).ok()?.record(Instant::now());
                    Some(Entry::of(&record, GameLocation::Saved(path), &names))
                };
                in_batches(saved.paths(&game_store).into_iter().filter_map(entry), stop, report);
            }));
        }
        self.in_file.collect().and(self.mine.collect())
    }

    pub fn is_reading(&self) -> bool {
        [&self.in_file, &self.mine]
            .iter()
            .any(|index| index.job.as_ref().is_some_and(Job::is_running))
    }

    /// So far.
    pub fn count(&self, includes_mine: bool) -> usize {
        self.in_file.entries.len() + if includes_mine { self.mine.entries.len() } else { 0 }
    }

    /// `game` must have come from `find`.
    pub fn entry(&self, game: GameRef) -> &Entry {
        match game {
            GameRef::InFile(place) => &self.in_file.entries[place],
            GameRef::Mine(place) => &self.mine.entries[place],
        }
    }

    /// Takes note that the game has been saved as `changed`.
    pub fn revise(&mut self, game: GameRef, changed: &Game, names: &OpeningNames) {
        let entry = match game {
            GameRef::InFile(place) => self.in_file.entries.get_mut(place),
            GameRef::Mine(place) => self.mine.entries.get_mut(place),
        };
        if let Some(entry) = entry {
            *entry = Entry::of(changed, entry.location.clone(), names);
        }
    }

    pub fn find(&self, query: &Query) -> Vec<GameRef> {
        let mut fits = query.matcher();
        let in_file = self.in_file.entries.iter().zip((0..).map(GameRef::InFile));
        let mine = self.mine.entries.iter().zip((0..).map(GameRef::Mine));
        let all = in_file.chain(mine.filter(|_| query.includes_mine));
        all.filter(|(entry, _)| fits(entry)).map(|(_, game)| game).collect()
    }

    /// The commonest first. A game that comes back to the position counts once.
    pub fn played_in(&self, position: &Position) -> Vec<Continuation> {
        let unplayed = |played: Move| {
            let key = Key::of(&position.after(played)?);
            Some((key, Continuation { played, games: 0, wins: [0; 2], draws: 0 }))
        };
        let mut ways: Vec<_> = position.moves().into_iter().filter_map(unplayed).collect();
        let here = Key::of(position);
        for entry in self.in_file.entries.iter().chain(&self.mine.entries) {
            let Some(next) = entry.ply_of(here).and_then(|ply| entry.trail.get(ply + 1)) else {
                continue;
            };
            let Some((_, way)) = ways.iter_mut().find(|(key, _)| key == next) else { continue };
            way.games += 1;
            match entry.result {
                GameResult::Won(side) => way.wins[side.index()] += 1,
                GameResult::Drawn => way.draws += 1,
                GameResult::Open => {}
            }
        }
        let mut played: Vec<_> =
            ways.into_iter().map(|(_, way)| way).filter(|way| way.games > 0).collect();
        played.sort_by_key(|way| Reverse(way.games));
        played
    }
}
