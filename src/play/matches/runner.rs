//! Plays the games of a match, several at a time.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::pairings::Pairing;
use super::referee::{PlayedGame, Referee};
use crate::engine::ai::Engine;
use crate::engine::{Game, Position, Program, Seat};
use crate::play::failure::Failure;
use crate::play::players::{Player, PlayerSetup, make_player};
use crate::play::services::Services;
use crate::play::workers::on_all_cores;
use crate::store::Folders;

type MakePlayer = dyn Fn(&PlayerSetup) -> Arc<dyn Player> + Send + Sync;

/// A seat in a match, which gets a player for each game.
#[derive(Clone)]
pub struct Entrant {
    pub seat: Seat,
    /// Supplies the player of a `Seat::Guest`.
    guest: Option<Arc<MakePlayer>>,
}

impl Entrant {
    /// `None` for a person.
    pub fn of(seat: &Seat) -> Option<Entrant> {
        (!seat.is_human()).then(|| Entrant { seat: seat.clone(), guest: None })
    }

    /// One ready-made player, which all its games share.
    pub fn guest(player: Arc<dyn Player>) -> Entrant {
        Entrant::made_by(move |_| player.clone())
    }

    pub fn made_by(
        make: impl Fn(&PlayerSetup) -> Arc<dyn Player> + Send + Sync + 'static,
    ) -> Entrant {
        Entrant { seat: Seat::Guest(None), guest: Some(Arc::new(make)) }
    }

    pub fn player(&self, setup: &PlayerSetup) -> Arc<dyn Player> {
        match &self.guest {
            Some(make) => make(setup),
            None => make_player(&self.seat, setup).expect("no entrant is a person"),
        }
    }
}

/// The outside programs that one thread has running, by entrant. They are slow to start, so they
/// stay from game to game.
type Running = Vec<Option<Arc<dyn Player>>>;

pub struct Match {
    /// The position before any opening.
    pub start: Position,
    /// Each entrant, after its name.
    pub entrants: Vec<(String, Entrant)>,
    pub setup: PlayerSetup,
    /// How many games are played at once.
    pub jobs: usize,
    pub is_adjudicated_draw: Box<dyn Fn(&Game) -> bool + Sync>,
}

impl Match {
    /// With `time` for each move, and the embedded endgame tables only.
    #[allow(dead_code, reason = "only the lab calls it")]
    pub fn new(start: Position, entrants: Vec<(String, Entrant)>, time: Duration) -> Match {
        let setup = PlayerSetup::for_match(start.kind(), Some(time), false, &Engine::default());
        Match::with_setup(start, entrants, setup)
    }

    pub fn with_setup(
        start: Position,
        entrants: Vec<(String, Entrant)>,
        setup: PlayerSetup,
    ) -> Match {
        Match { start, entrants, setup, jobs: 1, is_adjudicated_draw: Box::new(|_| false) }
    }

    pub fn name(&self, entrant: usize) -> &str {
        &self.entrants[entrant].0
    }

    pub fn program(&self, entrant: usize) -> Option<&Program> {
        self.entrants[entrant].1.seat.program()
    }

    /// Starts each entrant once. Returns the place of each that cannot start, and why.
    pub fn non_starters(&self, stop: &AtomicBool) -> Vec<(usize, Failure)> {
        let start = |(_, entrant): &(String, Entrant)| {
            entrant.player(&self.setup).prepare(&self.start, 0, stop).err()
        };
        let failures = on_all_cores(&self.entrants, start).into_iter().enumerate();
        failures.filter_map(|(place, failure)| Some((place, failure?))).collect()
    }

    /// Gives `take` each game, in the order of `pairings`. Once `stop` is set, games under way are
    /// dropped. An error from `take` sets it too.
    pub fn run<E>(
        &self,
        pairings: impl Iterator<Item = Pairing> + Send,
        stop: &AtomicBool,
        take: impl FnMut(PlayedGame) -> Result<(), E>,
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
                    let mut running = vec![None; self.entrants.len()];
                    while let Some((place, pairing)) = next_pairing() {
                        if let Some(played) = self.play(pairing, &referee, &mut running) {
                            outbox.send((place, played)).ok();
                        }
                    }
                });
            }
            drop(outbox);
            in_order(inbox, take).inspect_err(|_| stop.store(true, Relaxed))
        })
    }

    fn play(
        &self,
        pairing: Pairing,
        referee: &Referee,
        running: &mut Running,
    ) -> Option<PlayedGame> {
        let setup = self.setup.with_seed(pairing.seed);
        let seated = pairing.entrants.map(|place| {
            let (name, entrant) = &self.entrants[place];
            let player = running[place].take().unwrap_or_else(|| entrant.player(&setup));
            running[place] = entrant.seat.program().map(|_| player.clone());
            (name.as_str(), player)
        });
        referee.play(pairing, seated)
    }
}

/// Gives `take` the items in the order of their numbers. Items after a missing number come at the end.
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
