//! One turn of a program's, on another thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::Game;
use crate::engine::ai::Budget;
use crate::play::failure::Failure;
use crate::play::players::{Player, Reply};
use crate::play::workers::{Job, Workers};

/// Dropping it stops the player and loses the reply.
pub struct Thinking {
    job: Job<Result<Reply, Failure>>,
    pub started: Instant,
    /// No pace may hold the reply back for longer.
    longest: Duration,
}

impl Thinking {
    pub fn start(
        player: Arc<dyn Player>,
        game: Arc<Game>,
        budget: Budget,
        workers: &Workers,
        now: Instant,
    ) -> Thinking {
        let job = workers.spawn(move |stop| player.choose(&game, budget, stop));
        Thinking { job, started: now, longest: budget.time().unwrap_or(Duration::MAX) }
    }

    pub fn request_stop(&mut self) {
        self.job.request_stop();
        self.longest = Duration::ZERO;
    }

    /// The earliest that the reply may be played.
    pub fn due(&self, pace: Duration) -> Instant {
        self.started + pace.min(self.longest)
    }

    /// The reply, if it comes within `timeout`.
    pub fn reply(&mut self, timeout: Duration) -> Option<Result<Reply, Failure>> {
        self.job.wait(timeout);
        self.job.latest().unwrap_or_else(|crash| Some(Err(Failure::Crashed(crash))))
    }
}
