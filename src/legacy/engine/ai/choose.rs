//! The one place where the computer picks a move, in every game and at every level.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::analysis::{Analysis, Judgement, Line, analyse, final_value};
use super::level::{Handicap, Level};
use super::search::{Limits, Memory, Search, Tuning};
use super::solver::is_solvable;
use super::value::{Score, Value};
use crate::legacy::engine::rules::mix;
use crate::legacy::engine::{Game, GameKind, Move, Position};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MAX_DEFAULT_THREADS: usize = 4;
/// About as many as one thread searches in the default time.
const REPEATABLE_NODES: u64 = 5_000_000;
/// Keeps the other levels quick where there are very many moves, as on a wide row.
const HUMAN_NODES: u64 = 1_000_000;
/// For this many plies, `master` picks freely among the moves this close to the best.
const OPENING: (usize, Score) = (6, 5);

#[derive(Clone, Copy)]
pub struct Request {
    /// `None` plays at full strength.
    pub handicap: Option<Handicap>,
    /// Caps every level. Without any limit, `master` takes about a second.
    pub time: Option<Duration>,
    pub depth: Option<i32>,
    pub nodes: Option<u64>,
    pub threads: Option<usize>,
    pub seed: u64,
    /// The same seed must give the same move, so `master` counts nodes instead of time.
    pub repeatable: bool,
    pub varies_opening: bool,
    pub tuning: Tuning,
    pub judgement: Judgement,
}

impl Request {
    pub fn new(kind: GameKind, level: Level, seed: u64) -> Request {
        Request {
            handicap: level.handicap(kind),
            time: None,
            depth: None,
            nodes: None,
            threads: None,
            seed,
            repeatable: false,
            varies_opening: true,
            tuning: Tuning::BEST,
            judgement: Judgement::Learned,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// `None` only when the game is over.
    pub chosen: Option<Move>,
    /// To the side to move, if it plays `chosen`.
    pub value: Value,
    pub depth: i32,
    pub nodes: u64,
}

/// Picks a move for the side to move. Setting `stop` brings the best answer so far at once.
pub fn choose_move(game: &Game, request: &Request, memory: &Memory, stop: &AtomicBool) -> Choice {
    if let Some(value) = final_value(game) {
        return Choice { chosen: None, value, depth: 0, nodes: 0 };
    }
    let mut rng = Pcg64Mcg::seed_from_u64(mix(request.seed) ^ game.ply() as u64);
    let mut limits = Limits {
        depth: request.depth.map_or(Limits::NONE.depth, |depth| depth.min(Limits::NONE.depth)),
        nodes: request.nodes.unwrap_or(Limits::NONE.nodes),
        deadline: request.time.and_then(|time| Instant::now().checked_add(time)),
        ..Limits::NONE
    };
    if game.legal_moves().len() == 1 {
        limits.depth = limits.depth.min(6);
    }
    let search = Search { limits, tuning: request.tuning, memory, stop };
    let (analysis, line) = match request.handicap {
        Some(handicap) => play_humanly(game, search, handicap, &mut rng),
        None => play_best(game, search, request, &mut rng),
    };
    let line = line.expect("an unfinished game has a move");
    Choice {
        chosen: Some(line.first()),
        value: line.value,
        depth: analysis.depth,
        nodes: analysis.nodes,
    }
}

fn play_best(
    game: &Game,
    search: Search,
    request: &Request,
    rng: &mut Pcg64Mcg,
) -> (Analysis, Option<Line>) {
    let fresh = request.repeatable.then(Memory::default);
    let mut search = Search { memory: fresh.as_ref().unwrap_or(search.memory), ..search };
    let limits = &mut search.limits;
    if request.time.is_none() && request.depth.is_none() && request.nodes.is_none() {
        if request.repeatable {
            limits.nodes = REPEATABLE_NODES;
        } else if !is_solvable(game.position()) {
            limits.deadline = Some(Instant::now() + DEFAULT_TIME);
        }
    }
    let is_counted = request.repeatable || limits.deadline.is_none();
    limits.threads =
        request.threads.unwrap_or_else(|| if is_counted { 1 } else { default_threads() });
    let is_opening = request.varies_opening
        && game.ply() < OPENING.0
        && *game.start() == Position::start(game.kind());
    if is_opening {
        limits.margin = OPENING.1;
    }

    let analysis = analyse(game, &search, request.judgement, &mut |_| {});
    let is_as_good = |line: &&Line| {
        analysis.best().is_some_and(|best| {
            line.merit() == best.merit() || is_opening && !best.value.is_proved()
        })
    };
    let line =
        analysis.lines.iter().filter(is_as_good).collect::<Vec<_>>().choose(rng).copied().cloned();
    (analysis, line)
}

fn default_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MAX_DEFAULT_THREADS)
}

fn play_humanly(
    game: &Game,
    search: Search,
    handicap: Handicap,
    rng: &mut Pcg64Mcg,
) -> (Analysis, Option<Line>) {
    let is_hasty = rng.random_range(0..100) < handicap.haste;
    let sight = if is_hasty { handicap.glance } else { handicap.sight };
    // A memory of its own keeps the level the same whatever was searched before.
    let memory = &Memory::with_kilobytes(if sight < 5 { 16 } else { 1024 });
    let search = Search {
        limits: Limits {
            depth: sight.min(search.limits.depth),
            nodes: HUMAN_NODES.min(search.limits.nodes),
            margin: 2 * handicap.vagueness + 1,
            ..search.limits
        },
        tuning: Tuning { quiescence: (sight > 0).into(), ..Tuning::PLAIN },
        memory,
        stop: search.stop,
    };
    let judgement = if handicap.learned != 0 && !is_hasty {
        Judgement::Learned
    } else {
        Judgement::RulesOfThumb
    };
    let analysis = analyse(game, &search, judgement, &mut |_| {});
    let mut impression = |line: &&Line| {
        let error = |rng: &mut Pcg64Mcg| rng.random_range(-handicap.vagueness..=handicap.vagueness);
        // A win in sight is taken by the shortest way, or the game might never end.
        2 * line.value.score() + if line.value.is_proved() { 0 } else { error(rng) + error(rng) }
    };
    let line = analysis.lines.iter().max_by_key(&mut impression).cloned();
    (analysis, line)
}
