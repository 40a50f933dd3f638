//! A pair of game clocks.

use std::time::{Duration, Instant};

use crate::legacy::engine::{Side, TimeControl};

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
        let used = self
            .running
            .filter(|&(running, _)| running == side)
            .map(|(_, since)| now.saturating_duration_since(since));
        self.left[side.index()].saturating_sub(used.unwrap_or_default())
    }

    pub fn running(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    /// Charges the time so far, and runs the clock of `side`, or neither.
    pub fn run(&mut self, side: Option<Side>, now: Instant) {
        self.left = Side::BOTH.map(|side| self.left(side, now));
        self.running = side.map(|side| (side, now));
    }

    pub fn add_increment(&mut self, side: Side) {
        self.left[side.index()] += self.control.increment;
    }

    /// Taking back a loss on time would be pointless with nothing on the clock.
    pub fn revive(&mut self) {
        const GRACE: Duration = Duration::from_secs(10);
        self.left =
            self.left.map(|left| if left.is_zero() { GRACE.min(self.control.base) } else { left });
    }

    /// When the display next changes, or the flag falls.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let fraction = self.left(self.running()?, now).subsec_nanos();
        Some(now + Duration::from_nanos(u64::from(fraction) + 1_000))
    }
}

/// "4:05", rounded up so that 0:00 means the flag has fallen.
pub fn face(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
