//! How far a search may go, and which short cuts it may take.

use std::time::Instant;

use crate::legacy::engine::ai::value::Score;

pub const MAX_DEPTH: i32 = 99;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub depth: i32,
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub threads: usize,
    /// Moves this close to the best get an exact score too; the others are left out.
    pub margin: Score,
}

impl Limits {
    pub const NONE: Limits =
        Limits { depth: MAX_DEPTH, nodes: u64::MAX, deadline: None, threads: 1, margin: 0 };
    /// A margin that scores every move.
    pub const EVERY_MOVE: Score = 100_000;

    /// The same, with half of the remaining time.
    pub fn halved(self) -> Limits {
        let now = Instant::now();
        Limits {
            deadline: self
                .deadline
                .map(|deadline| now + deadline.saturating_duration_since(now) / 2),
            ..self
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The search's techniques. A zero turns one off.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Follow captures beyond the depth.
    pub quiescence: i32,
    /// Use the endgame tables.
    pub tables: i32,
    /// How much shallower late moves are searched, in hundredths.
    pub reduction: i32,
    /// The lead for each ply of depth at which a calm position is not searched.
    pub futility: i32,
    /// The lead at which a much shallower search is trusted.
    pub probcut: i32,
}

impl Tuning {
    /// Alpha-beta that gives exactly the minimax value.
    pub const PLAIN: Tuning =
        Tuning { quiescence: 1, tables: 0, reduction: 0, futility: 0, probcut: 0 };
    pub const BEST: Tuning =
        Tuning { quiescence: 1, tables: 1, reduction: 70, futility: 25, probcut: 14 };
}
