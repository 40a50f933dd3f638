//! Times a program, less any time for which we were suspended while we waited for it.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// A short wait that takes this long was not ours to end.
const LONGEST_HONEST_WAIT: Duration = Duration::from_millis(200);

thread_local! {
    static SUSPENDED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// It knows only of the waits on its own thread.
#[derive(Clone, Copy)]
pub struct Stopwatch {
    pub started: Instant,
    suspended_before: Duration,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { started: Instant::now(), suspended_before: SUSPENDED.get() }
    }

    pub fn suspended(self) -> Duration {
        SUSPENDED.get().saturating_sub(self.suspended_before)
    }

    pub fn elapsed(self) -> Duration {
        self.started.elapsed().saturating_sub(self.suspended())
    }
}

/// Runs `wait`, which should take only a moment. No signal tells of every suspension, but a long
/// gap does.
pub fn noting_suspension<T>(wait: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = wait();
    if started.elapsed() > LONGEST_HONEST_WAIT {
        SUSPENDED.set(SUSPENDED.get() + started.elapsed());
    }
    result
}
