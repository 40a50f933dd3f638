//! How far a search may go, and which techniques it may use.

use std::time::Instant;

use super::value::Score;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub depth: i32,
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub threads: usize,
    /// Multi-PV by score: moves this close to the best get an exact score too, and the rest are
    /// left out.
    pub margin: Score,
}

impl Limits {
    pub const NONE: Limits =
        Limits { depth: 99, nodes: u64::MAX, deadline: None, threads: 1, margin: 0 };
    /// A margin that scores every move.
    pub const EVERY_MOVE: Score = 100_000;

    /// These limits, with half of the remaining time.
    pub fn halved(self) -> Limits {
        let now = Instant::now();
        let halfway = |deadline: Instant| now + deadline.saturating_duration_since(now) / 2;
        Limits { deadline: self.deadline.map(halfway), ..self }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
