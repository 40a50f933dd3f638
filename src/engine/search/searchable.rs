//! What the search needs to know of a game, beyond its rules.

use super::value::{Score, Value};
use super::wdl::Wdl;
use crate::engine::board::Rules;

/// `Searchable::history_index` is below this.
pub const HISTORY_SIZE: usize = 288;

pub trait Searchable: Rules {
    /// Tablebases, weights and solutions. Each is unpacked or worked out when it is first needed.
    type EvalData: Default + Send + Sync;

    const CAPTURES_ARE_FORCED: bool;

    fn captures(legal: Self::Move) -> u32;

    fn can_capture(&self) -> bool;

    /// The move's index in the history heuristic.
    fn history_index(&self, legal: Self::Move) -> usize;

    /// The value with best play and its distance to mate (DTM), if that is known. It ignores
    /// history.
    fn exact_value(&self, eval_data: &Self::EvalData) -> Option<Value>;

    /// Win, draw or loss with best play, ignoring history. It may be known where the DTM is not.
    #[inline(always)]
    fn wdl(&self, _eval_data: &Self::EvalData) -> Option<Wdl> {
        None
    }

    /// A win or a loss that counting spare moves proves. The distance is an upper bound.
    #[inline(always)]
    fn race_bound(&self) -> Option<Value> {
        None
    }
}

/// A static evaluation. Each thread of a search has its own clone.
pub trait Evaluate<P>: Clone + Send {
    /// Hundredths of a man for the side to move, within `±MAX_ESTIMATE`.
    /// The same position must always get the same score.
    fn evaluate(&mut self, position: &P) -> Score;
}
