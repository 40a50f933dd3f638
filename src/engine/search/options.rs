//! The short cuts that a search may take.

use super::value::Score;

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
