//! A pair of game clocks.

use std::time::{Duration, Instant};

use crate::engine::{Side, TimeControl};

/// What a clock gets back when a loss on time is undone.
const GRACE: Duration = Duration::from_secs(10);
/// Even on a long clock, nobody wants to wait longer for the computer.
const LONGEST_MOVE_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Debug)]
pub struct Clock {
    pub control: TimeControl,
    left: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock::resumed(control, [control.base; 2])
    }

    pub fn resumed(control: TimeControl, left: [Duration; 2]) -> Clock {
        Clock { control, left, running: None }
    }

    pub fn left(&self, side: Side, now: Instant) -> Duration {
        let used = match self.running {
            Some((running, since)) if running == side => now.saturating_duration_since(since),
            _ => Duration::ZERO,
        };
        self.left[side.index()].saturating_sub(used)
    }

    pub(super) fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    /// The side whose time is up.
    pub(super) fn flagged(&self, now: Instant) -> Option<Side> {
        self.running().filter(|&side| self.left(side, now).is_zero())
    }

    /// How long a program may think over its move.
    pub(super) fn allowance(&self, side: Side, now: Instant) -> Duration {
        TimeControl::allowance(self.left(side, now), self.control.increment, None)
            .min(LONGEST_MOVE_TIME)
    }

    /// Charges the time so far, and runs the clock of `side`, or neither.
    pub(super) fn run(&mut self, side: Option<Side>, now: Instant) {
        self.left = Side::BOTH.map(|side| self.left(side, now));
        self.running = side.map(|side| (side, now));
    }

    pub(super) fn add_increment(&mut self, side: Side) {
        self.left[side.index()] += self.control.increment;
    }

    /// Puts time back on an empty clock, so that a loss on time can be undone.
    pub(super) fn restore_time(&mut self) {
        for left in self.left.iter_mut().filter(|left| left.is_zero()) {
            *left = GRACE.min(self.control.base);
        }
    }

    /// The moment just after the display next changes, or the flag falls.
    pub(super) fn next_tick(&self, now: Instant) -> Option<Instant> {
        let fraction = self.left(self.running()?, now).subsec_nanos();
        Some(now + Duration::from_nanos(fraction.into()) + Duration::from_micros(1))
    }
}
