//! The short cuts that a search may take.

use super::value::Score;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchOptions {
    /// Captures are followed beyond the depth.
    pub quiescence: bool,
    pub uses_exact_values: bool,
    /// A line ends where the tables say who wins, though not how soon.
    pub probes_wdl: bool,
    /// A position of the game so far counts as a draw only when it really comes a third time.
    pub counts_repeats: bool,
    /// How much shallower late moves are searched, in hundredths.
    pub lmr: Option<i32>,
    /// The lead at which a much shallower search is trusted.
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
