//! The short cuts that a search may take.

use super::value::Score;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Captures are followed beyond the depth.
    pub follows_captures: bool,
    pub uses_exact_values: bool,
    /// A line ends where the tables say who wins, though not how soon.
    pub uses_fates: bool,
    /// A position of the game so far counts as a draw only when it really comes a third time.
    pub counts_repeats: bool,
    /// How much shallower late moves are searched, in hundredths.
    pub reduction: Option<i32>,
    /// The lead at which a much shallower search is trusted.
    pub probcut: Option<Score>,
}

impl Tuning {
    /// Alpha-beta that gives exactly the minimax value.
    #[allow(dead_code, reason = "only the tests and the lab ask for it")]
    pub const PLAIN: Tuning = Tuning {
        follows_captures: true,
        uses_exact_values: false,
        uses_fates: false,
        counts_repeats: false,
        reduction: None,
        probcut: None,
    };
    pub const BEST: Tuning = Tuning {
        follows_captures: true,
        uses_exact_values: true,
        uses_fates: true,
        counts_repeats: false,
        reduction: Some(90),
        probcut: Some(13),
    };
}
