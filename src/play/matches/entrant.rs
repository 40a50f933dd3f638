//! Someone who plays a series of games.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::ai::{Budget, Engine, Level, Seed, Style, USUAL_TIME};
use crate::engine::search::TranspositionTable;
use crate::engine::{GameKind, Program, Seat};
use crate::play::outside::Timeouts;
use crate::play::players::{Computer, Player, Random, outside_player};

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
