//! The programs at a table, and getting them ready.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::{Position, Side};
use crate::play::failure::Failure;
use crate::play::players::{Absent, Player, player_for};
use crate::play::services::Services;
use crate::play::session::{Session, seed_from};
use crate::play::workers::Job;

pub struct Seating {
    /// `None` where a person sits.
    players: [Option<Arc<dyn Player>>; 2],
    start: Position,
    seed: u64,
    /// Outside programs are started at once, so that one that cannot start is told of at once.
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
        let players = Side::BOTH.map(|side| match &session.guests[side.index()] {
            Some(guest) => Some(guest.clone()),
            None if session.needs_permission && session.seat(side).program().is_some() => {
                Some(Arc::new(Absent) as Arc<dyn Player>)
            }
            None => player_for(
                session.seat(side),
                session.game.kind(),
                seed,
                &services.engine,
                services.timeouts,
            ),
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

    /// `None` once it is ready, or has failed.
    pub fn starting_since(&self, side: Side) -> Option<Instant> {
        self.starting.iter().find(|starting| starting.side == side).map(|starting| starting.since)
    }

    pub fn request_stop(&self, side: Side) {
        for starting in self.starting.iter().filter(|starting| starting.side == side) {
            starting.job.request_stop();
        }
    }

    /// The next program that turns out, within `timeout`, not to start.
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
