//! Plays the games of a match, several at a time.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::pairings::Pairing;
use super::referee::{Played, Referee};
use crate::engine::ai::{Budget, Engine, Level, Seed, Style, USUAL_TIME};
use crate::engine::search::TranspositionTable;
use crate::engine::{Game, GameKind, Position, Program, Seat};
use crate::play::failure::Failure;
use crate::play::outside::Timeouts;
use crate::play::players::{Computer, Player, Random, outside_player};
use crate::play::services::Services;
use crate::store::Folders;

/// The outside programs that one thread has running, by entrant.
type Kept = Vec<Option<Arc<dyn Player>>>;

pub struct Match {
    /// Openings may go on from it.
    pub start: Position,
    /// With their names.
    pub entrants: Vec<(String, Entrant)>,
    /// For an outside program's move.
    pub time: Duration,
    /// How many games are played at once.
    pub jobs: usize,
    /// Whether a game may be called a draw as it stands.
    pub is_adjudicated_draw: Box<dyn Fn(&Game) -> bool + Sync>,
}

impl Match {
    pub fn new(start: Position, entrants: Vec<(String, Entrant)>, time: Duration) -> Match {
        Match { start, entrants, time, jobs: 1, is_adjudicated_draw: Box::new(|_| false) }
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.entrants[entrant].0
    }

    /// Starts each entrant once. The error is the name of the first that cannot start, and why.
    pub fn check(&self, stop: &AtomicBool) -> Result<(), (&str, Failure)> {
        for (name, entrant) in &self.entrants {
            let player = entrant.for_game(self.start.kind(), 0, self.time, &mut None);
            player.prepare(&self.start, 0, stop).map_err(|failure| (name.as_str(), failure))?;
        }
        Ok(())
    }

    /// Gives `take` each game, in the order of `pairings`. Once `stop` is set, games under way are
    /// dropped. An error from `take` sets it too.
    pub fn run<E>(
        &self,
        pairings: impl Iterator<Item = Pairing> + Send,
        stop: &AtomicBool,
        take: impl FnMut(Played) -> Result<(), E>,
    ) -> Result<(), E> {
        let pairings = Mutex::new(pairings.enumerate());
        let next_pairing = || pairings.lock().next().filter(|_| !stop.load(Relaxed));
        let (outbox, inbox) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..self.jobs {
                let outbox = outbox.clone();
                scope.spawn(move || {
                    let referee = Referee {
                        services: Services::without_waker(&Folders::default()),
                        is_adjudicated_draw: &self.is_adjudicated_draw,
                        stop,
                    };
                    let mut kept = vec![None; self.entrants.len()];
                    while let Some((place, pairing)) = next_pairing() {
                        if let Some(played) = self.play(pairing, &referee, &mut kept) {
                            outbox.send((place, played)).ok();
                        }
                    }
                });
            }
            drop(outbox);
            in_order(inbox, take).inspect_err(|_| stop.store(true, Relaxed))
        })
    }

    fn play(&self, pairing: Pairing, referee: &Referee, kept: &mut Kept) -> Option<Played> {
        let seated = pairing.entrants.map(|place| {
            let (name, entrant) = &self.entrants[place];
            (
                name.as_str(),
                entrant.for_game(self.start.kind(), pairing.seed, self.time, &mut kept[place]),
            )
        });
        referee.play(pairing, seated)
    }
}

/// Those that are still waiting for an earlier one at the end come last.
fn in_order<T, E>(
    numbered: impl IntoIterator<Item = (usize, T)>,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut early = BTreeMap::new();
    let mut next = 0;
    for (place, item) in numbered {
        early.insert(place, item);
        while let Some(item) = early.remove(&next) {
            take(item)?;
            next += 1;
        }
    }
    early.into_values().try_for_each(take)
}

#[derive(Clone)]
pub enum Entrant {
    Random,
    Computer(Computer),
    Outside(Program),
    /// One that is part of this process. All its games share it.
    Guest(Arc<dyn Player>),
}

/// With a seed and no time, the computer has none, so that the match repeats.
pub fn computers_time(given: Option<Duration>, seed: Option<u64>) -> Option<Duration> {
    given.or(seed.is_none().then_some(USUAL_TIME))
}

impl Entrant {
    /// `None` for a person. See `computer` for `time`.
    pub fn of(
        seat: &Seat,
        kind: GameKind,
        time: Option<Duration>,
        engine: &Engine,
    ) -> Option<Entrant> {
        match seat {
            Seat::Program(program) => Some(Entrant::Outside(program.clone())),
            Seat::Random => Some(Entrant::Random),
            &Seat::Computer(level) => {
                Some(Entrant::Computer(Entrant::computer(level, kind, time, engine)))
            }
            Seat::Human(_) | Seat::Guest(_) => None,
        }
    }

    /// On one thread, since the games share the cores. Only `master` heeds `time`; without one it
    /// counts nodes, so that its games repeat.
    pub fn computer(
        level: Level,
        kind: GameKind,
        time: Option<Duration>,
        engine: &Engine,
    ) -> Computer {
        let (seed, budget) = match time {
            Some(time) if level.handicap(kind).is_none() => (Seed::Free(0), Budget::Time(time)),
            _ => (Seed::Repeatable(0), Budget::Usual),
        };
        let style = Style { varies_opening: false, ..Style::of(level, kind, seed) };
        Computer { style, engine: engine.clone(), budget }
    }

    /// An outside program is slow to start, so it stays in `kept` from game to game.
    pub fn for_game(
        &self,
        kind: GameKind,
        seed: u64,
        time: Duration,
        kept: &mut Option<Arc<dyn Player>>,
    ) -> Arc<dyn Player> {
        match self {
            Entrant::Random => Arc::new(Random { seed }),
            Entrant::Computer(computer) => Arc::new(afresh(computer, seed)),
            Entrant::Outside(program) => kept
                .get_or_insert_with(|| outside_player(program, kind, Timeouts::in_a_match(time)))
                .clone(),
            Entrant::Guest(guest) => guest.clone(),
        }
    }
}

/// The same player, with no memory of earlier games.
fn afresh(computer: &Computer, seed: u64) -> Computer {
    const NODES_A_KILOBYTE: u64 = 8;
    let kilobytes = match computer.budget {
        Budget::Nodes(nodes) => (nodes / NODES_A_KILOBYTE) as usize,
        _ => usize::MAX,
    };
    let mut fresh = computer.clone();
    fresh.style.seed = match computer.style.seed {
        Seed::Repeatable(_) => Seed::Repeatable(seed),
        Seed::Free(_) => Seed::Free(seed),
    };
    fresh.engine =
        computer.engine.with_empty_tt(kilobytes.clamp(64, TranspositionTable::USUAL_KILOBYTES));
    fresh
}
