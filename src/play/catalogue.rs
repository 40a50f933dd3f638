//! The games that can be searched: those of the open file, and one's own.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use parking_lot::Mutex;

use super::services::Services;
use super::session::Session;
use super::workers::{Crash, Job};
use crate::engine::game::GameResult;
use crate::engine::openings::OpeningNames;
use crate::engine::pdn::{self, Problem, Reading};
use crate::engine::text::DASHES;
use crate::engine::{Game, GameKind, Move, Position, Side};
use crate::store::games::GameStore;
use crate::store::pdn_file::{FileGame, PdnFile};

/// Games read between redraws.
const BATCH: usize = 1000;

/// A list and the study boards opened from it share one catalogue, so that nothing is read twice.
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
    /// Indexed by side.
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

/// Which of one's own games a catalogue has.
#[derive(Clone, Default)]
pub enum SavedGames {
    #[default]
    All,
    /// Without the one that is open already.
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
    /// The games that are open on study boards, the latest last. None may be opened twice, since
    /// one board's save would undo the other's.
    pub on_boards: Vec<GameRef>,
    /// The game that a list selects when it is shown again.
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

    /// How many games have been read so far.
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
            let key = PositionKey::of(&position.after(played)?);
            Some((key, Continuation { played, games: 0, wins: [0; 2], draws: 0 }))
        };
        let mut continuations: Vec<_> = position.moves().into_iter().filter_map(unplayed).collect();
        let here = PositionKey::of(position);
        for entry in self.in_file.entries.iter().chain(&self.mine.entries) {
            let Some(next) = entry.ply_of(here).and_then(|ply| entry.line_keys.get(ply + 1)) else {
                continue;
            };
            let Some((_, continuation)) = continuations.iter_mut().find(|(key, _)| key == next)
            else {
                continue;
            };
            continuation.games += 1;
            match entry.result {
                GameResult::Won(side) => continuation.wins[side.index()] += 1,
                GameResult::Drawn => continuation.draws += 1,
                GameResult::Open => {}
            }
        }
        let mut played: Vec<_> = continuations
            .into_iter()
            .map(|(_, continuation)| continuation)
            .filter(|continuation| continuation.games > 0)
            .collect();
        played.sort_by_key(|continuation| Reverse(continuation.games));
        played
    }
}

/// The tags that a search looks in, besides the players' names.
const SEARCHED_TAGS: [&str; 4] = ["Event", "Site", "Date", "Opening"];

/// In small, plain letters, so that `zoe` finds Zoë.
pub fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// A position's hash, which takes a quarter of its memory.
#[derive(Clone, Copy, PartialEq)]
pub struct PositionKey(u64);

impl PositionKey {
    pub fn of(position: &Position) -> PositionKey {
        let mut hasher = DefaultHasher::new();
        position.hash(&mut hasher);
        PositionKey(hasher.finish())
    }
}

#[derive(Clone)]
pub enum GameLocation {
    InFile(FileGame),
    Saved(PathBuf),
}

pub struct Entry {
    pub location: GameLocation,
    pub players: [Option<Box<str>>; 2],
    pub event: Box<str>,
    pub opening: Option<&'static str>,
    pub result: GameResult,
    pub error: Option<Box<Problem>>,
    /// The first and last positions of its main line. `None` if it cannot be played at all.
    pub ends: Option<[Position; 2]>,
    /// The words that a search looks in, `folded`.
    searchable: Box<str>,
    /// Every position of the main line.
    line_keys: Box<[PositionKey]>,
}

impl Entry {
    pub fn of(game: &Game, location: GameLocation, names: &OpeningNames) -> Entry {
        let positions = || game.line_from(game.root()).map(|node| &node.position);
        let players = Side::BOTH.map(|side| game.tags.player(side));
        let openings = names.along(positions());
        let mut words: Vec<&str> = players.into_iter().flatten().collect();
        words.extend(SEARCHED_TAGS.iter().filter_map(|name| game.tags.known(name)));
        words.extend(&openings);
        Entry {
            location,
            players: players.map(|name| name.map(Box::from)),
            event: game.tags.known("Event").unwrap_or_default().into(),
            opening: openings.last().copied(),
            result: game.result(),
            error: None,
            ends: Some([*game.start(), game.main_end().position]),
            searchable: folded(&words.join(" ")).into(),
            line_keys: positions().map(PositionKey::of).collect(),
        }
    }

    pub fn of_reading(reading: Reading, place: FileGame, names: &OpeningNames) -> Entry {
        let entry = Entry::of(&reading.game, GameLocation::InFile(place), names);
        let error = reading.error.map(Box::new);
        if reading.is_playable {
            Entry { error, ..entry }
        } else {
            Entry { error, ends: None, line_keys: Box::default(), ..entry }
        }
    }

    /// The first ply at which its main line has this position.
    fn ply_of(&self, key: PositionKey) -> Option<usize> {
        self.line_keys.iter().position(|&known| known == key)
    }
}

/// No board has more squares, so `1946-47` is text.
const HIGHEST_SQUARE: usize = 64;

/// What a person is looking for. A game has to fit every part.
#[derive(Clone, Default)]
pub struct Query {
    words: Vec<String>,
    result: Option<GameResult>,
    /// As they were typed, since what they mean depends on where each game starts.
    first_moves: Vec<String>,
    pub position: Option<Position>,
    /// One's own games are looked through, as well as the file's.
    pub includes_mine: bool,
}

fn is_move(word: &str) -> bool {
    let is_square = |part: &str| part.parse().is_ok_and(|number: usize| number <= HIGHEST_SQUARE);
    match word.strip_prefix('@') {
        Some(placed) => is_square(placed),
        None => word.contains(['-', 'x']) && word.split(['-', 'x']).all(is_square),
    }
}

/// `1.11-15` without its number. What is left of `1.` or `1...` is nothing.
fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let after_dots = rest.trim_start_matches('.');
    let is_numbered =
        after_dots.len() < rest.len() && (after_dots.is_empty() || is_move(after_dots));
    if is_numbered { after_dots } else { word }
}

fn typed_position(text: &str) -> Option<Position> {
    let of_kind = |kind| pdn::given_position(text, kind).ok().map(|(position, _)| position);
    let kinds = [GameKind::STANDARD].into_iter().chain(GameKind::ALL.iter().copied());
    kinds.filter(|_| text.contains(':')).find_map(of_kind)
}

impl Query {
    pub fn all_mine() -> Query {
        Query { includes_mine: true, ..Query::default() }
    }

    /// Every game that reaches `position`.
    pub fn reaching(position: Position) -> Query {
        Query { position: Some(position), ..Query::all_mine() }
    }

    /// This one, narrowed by `text`: a position, or else any mix of words, first moves and a result.
    pub fn with_text(&self, text: &str) -> Query {
        let mut query = self.clone();
        if let Some(position) = typed_position(text) {
            return Query { position: Some(position), ..query };
        }
        for word in folded(&text.replace(DASHES, "-")).split([' ', ',', '\t']) {
            let plain = without_move_number(word);
            let result = GameResult::read(plain)
                .or(matches!(plain, "draw" | "drawn" | "1/2").then_some(GameResult::Drawn));
            if result.is_some() {
                query.result = result;
            } else if is_move(plain) {
                query.first_moves.push(plain.to_owned());
            } else if !plain.is_empty() {
                query.words.push(word.to_owned());
            }
        }
        query
    }

    /// A predicate for the games that fit.
    pub fn matcher(&self) -> impl FnMut(&Entry) -> bool {
        let wanted = self.position.as_ref().map(PositionKey::of);
        // Cached, since nearly all of a file's games have the same start.
        let mut opening: Option<(Position, Option<Vec<PositionKey>>)> = None;
        let mut opens_so = move |entry: &Entry| {
            let Some([start, _]) = entry.ends else { return false };
            opening.take_if(|(known, _)| *known != start);
            let (_, line_keys) = opening.get_or_insert_with(|| (start, self.line_keys_from(start)));
            line_keys.as_ref().is_some_and(|line_keys| entry.line_keys[1..].starts_with(line_keys))
        };
        move |entry| {
            self.result.is_none_or(|result| result == entry.result)
                && self.words.iter().all(|word| entry.searchable.contains(word))
                && (self.first_moves.is_empty() || opens_so(entry))
                && wanted.is_none_or(|key| entry.ply_of(key).is_some())
        }
    }

    /// Where the moves lead, unless they are illegal from there.
    fn line_keys_from(&self, mut position: Position) -> Option<Vec<PositionKey>> {
        let play = |written: &String| {
            position = position.after(position.read_move(written).ok()?)?;
            Some(PositionKey::of(&position))
        };
        self.first_moves.iter().map(play).collect()
    }
}
