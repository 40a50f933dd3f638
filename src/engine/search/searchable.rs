//! What the search needs to know of a game, beyond its rules.

use super::value::{Score, Value};
use super::wdl::Wdl;
use crate::engine::board::Rules;

/// `Searchable::slot` is below this.
pub const HISTORY_SIZE: usize = 288;

pub trait Searchable: Rules {
    /// Tables, weights and solutions. Each is unpacked or worked out when it is first needed.
    type EvalData: Default + Send + Sync;

    const CAPTURES_ARE_FORCED: bool;

    fn captures(legal: Self::Move) -> u32;

    fn can_capture(&self) -> bool;

    /// Where to keep statistics on moves like `legal`.
    fn history_index(&self, legal: Self::Move) -> usize;

    /// The value with best play, history aside, if it is known.
    fn exact_value(&self, eval_data: &Self::EvalData) -> Option<Value>;

    /// Who wins with best play, history aside. It may be known where the exact value is not.
    #[inline(always)]
    fn wdl(&self, _eval_data: &Self::EvalData) -> Option<Wdl> {
        None
    }

    /// A win or a loss that is certain, though it may come sooner.
    #[inline(always)]
    fn race_bound(&self) -> Option<Value> {
        None
    }
}

/// The search knows an evaluation only through this, so one is easy to replace.
pub trait Evaluate<P>: Clone + Send {
    /// Hundredths of a man for the side to move, within `±MAX_ESTIMATE`.
    /// The same position must always get the same score.
    fn evaluate(&mut self, position: &P) -> Score;
}
