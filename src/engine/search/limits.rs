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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchOptions {
    /// Quiescence search: captures are followed beyond the nominal depth.
    pub quiescence: bool,
    pub uses_exact_values: bool,
    /// WDL tablebase probes end a line inside the tree.
    pub probes_wdl: bool,
    /// A position from the game so far is a draw only at its third occurrence, not its second.
    pub counts_repeats: bool,
    /// Late move reductions (LMR): their scale, in hundredths.
    pub lmr: Option<i32>,
    /// ProbCut: the base margin above beta at which a shallow search is trusted.
    pub probcut: Option<Score>,
}

impl SearchOptions {
    /// Alpha-beta that gives exactly the minimax value.
    #[allow(dead_code, reason = "only the tests and the lab ask for it")]
    pub const PLAIN: SearchOptions = SearchOptions {
        quiescence: true,
        uses_exact_values: false,
        probes_wdl: false,
        counts_repeats: false,
        lmr: None,
        probcut: None,
    };
    pub const BEST: SearchOptions = SearchOptions {
        quiescence: true,
        uses_exact_values: true,
        probes_wdl: true,
        counts_repeats: false,
        lmr: Some(90),
        probcut: Some(13),
    };
}
