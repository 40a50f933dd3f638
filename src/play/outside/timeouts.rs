//! How long a program is given.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::engine::ai::{Budget, USUAL_TIME};
use crate::play::failure::Failure;

#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    /// What it is told that it has for a move.
    pub time: Duration,
    /// How much longer it is waited for. `None` is until it is stopped.
    pub grace: Option<Duration>,
}

impl Timeouts {
    /// Keys still work while it thinks, so the person decides when it has had long enough.
    pub const AT_A_SCREEN: Timeouts = Timeouts { time: USUAL_TIME, grace: None };
    /// Nothing else can happen while it thinks.
    pub const LINE_BY_LINE: Timeouts =
        Timeouts { time: USUAL_TIME, grace: Some(Duration::from_secs(9)) };

    pub fn in_a_match(time: Duration) -> Timeouts {
        Timeouts { time, grace: Some(Duration::from_secs(1)) }
    }

    /// With the time that a clock leaves it, if there is one.
    pub fn within(self, budget: Budget) -> Timeouts {
        Timeouts { time: budget.time().unwrap_or(self.time), ..self }
    }

    /// For a move that starts now.
    pub fn wait(self, stop: &AtomicBool) -> Wait<'_> {
        Wait {
            started: Instant::now(),
            limit: self.grace.map(|grace| self.time.saturating_add(grace)),
            stop,
        }
    }

    /// For getting ready, which is given `limit` wherever there are limits.
    pub fn loading(self, limit: Duration, stop: &AtomicBool) -> Wait<'_> {
        Wait { started: Instant::now(), limit: self.grace.map(|_| limit), stop }
    }
}

/// One spell of waiting, which may span several answers.
#[derive(Clone, Copy)]
pub struct Wait<'a> {
    started: Instant,
    limit: Option<Duration>,
    stop: &'a AtomicBool,
}

impl<'a> Wait<'a> {
    pub fn at_most(limit: Duration, stop: &'a AtomicBool) -> Wait<'a> {
        Wait { started: Instant::now(), limit: Some(limit), stop }
    }

    /// An error once it is over.
    pub fn check(self) -> Result<(), Failure> {
        match self.limit {
            _ if self.stop.load(Relaxed) => Err(Failure::Stopped),
            Some(limit) if self.started.elapsed() > limit => Err(Failure::TooSlow(limit)),
            _ => Ok(()),
        }
    }
}
