//! The players of one game, and the start-up of those that are outside programs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::ai::Budget;
use crate::engine::{Position, Side};
use crate::play::failure::Failure;
use crate::play::players::{Absent, Player, PlayerSetup, make_player};
use crate::play::services::Services;
use crate::play::session::{Session, seed_from};
use crate::play::workers::Job;

pub struct Seating {
    /// `None` where a person sits.
    players: [Option<Arc<dyn Player>>; 2],
    start: Position,
    seed: u64,
    /// Outside programs start with the game, so that a failure shows before their first turn.
    starting: Vec<Starting>,
}

struct Starting {
    side: Side,
    since: Instant,
    job: Job<Result<(), Failure>>,
}

impl Seating {
    pub fn new(session: &Session, services: &Services, now: Instant) -> Seating {
        let seed = seed_from(session.seed);
        let setup = PlayerSetup {
            kind: session.game.kind(),
            seed,
            engine: services.engine.clone(),
            timeouts: services.timeouts,
            budget: Budget::Usual,
            is_match: false,
        };
        let players = Side::BOTH.map(|side| match &session.guests[side.index()] {
            Some(guest) => Some(guest.clone()),
            None if session.needs_permission && session.seat(side).program().is_some() => {
                Some(Arc::new(Absent) as Arc<dyn Player>)
            }
            None => make_player(session.seat(side), &setup),
        });
        let mut seating = Seating {
            players,
            start: *session.game.recent(usize::MAX).0,
            seed: seed.number(),
            starting: Vec::new(),
        };
        for side in Side::BOTH {
            if session.seat(side).program().is_some() && session.finish.is_none() {
                seating.start(side, services, now);
            }
        }
        seating
    }

    pub fn player(&self, side: Side) -> Option<&Arc<dyn Player>> {
        self.players[side.index()].as_ref()
    }

    #[cfg(test)]
    pub fn seat(&mut self, side: Side, player: Arc<dyn Player>) {
        self.players[side.index()] = Some(player);
    }

    pub fn start(&mut self, side: Side, services: &Services, now: Instant) {
        let Some(player) = self.player(side).cloned() else { return };
        let Seating { start, seed, .. } = *self;
        let job = services.workers.spawn(move |stop| player.prepare(&start, seed, stop));
        self.starting.push(Starting { side, since: now, job });
    }

    /// When the program of `side` began to start up. `None` once it is ready, or has failed.
    pub fn starting_since(&self, side: Side) -> Option<Instant> {
        self.starting.iter().find(|starting| starting.side == side).map(|starting| starting.since)
    }

    pub fn request_stop(&self, side: Side) {
        for starting in self.starting.iter().filter(|starting| starting.side == side) {
            starting.job.request_stop();
        }
    }

    /// The next program that has failed to start, waiting up to `timeout` for each.
    pub fn failure(&mut self, timeout: Duration) -> Option<(Side, Failure)> {
        while let Some(place) =
            self.starting.iter_mut().position(|starting| starting.job.wait(timeout))
        {
            let Starting { side, mut job, .. } = self.starting.remove(place);
            match job.latest() {
                Ok(Some(Err(failure))) => return Some((side, failure)),
                Err(crash) => return Some((side, Failure::Crashed(crash))),
                Ok(_) => {}
            }
        }
        None
    }
}
