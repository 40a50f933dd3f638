//! What one form of checkers adds to the shared parts.

use std::fmt::Debug;
use std::hash::Hash;

use super::nnue::Nnue;
use super::view::MoversView;
use crate::engine::search::{Score, Value, Wdl};
use crate::engine::sets::profile::Profile;

/// What one form of checkers adds. A marker type implements it, so each form is compiled by itself.
pub trait Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type EvalData: Default + Send + Sync;

    const PROFILE: Profile;
    const HAS_KINGS: bool = Self::PROFILE.has_kings;
    /// A jump must be taken, and its chain finished.
    const MUST_JUMP: bool = Self::PROFILE.jumps_are_compulsory;
    /// The most pieces in a position that has a DTM.
    const MAX_DTM_PIECES: u32 = 0;
    /// The most pieces in a position that has a WDL.
    const MAX_WDL_PIECES: u32 = 0;

    fn exact_value(_view: MoversView, _eval_data: &Self::EvalData) -> Option<Value> {
        None
    }

    fn wdl(_view: MoversView, _eval_data: &Self::EvalData) -> Option<Wdl> {
        None
    }

    /// See `RuleSet::dtc`.
    fn dtc(
        _view: MoversView,
        _eval_data: &Self::EvalData,
        _give_up: &dyn Fn() -> bool,
    ) -> Option<u32> {
        None
    }

    /// The evaluation that training starts from, and that won endings are played by.
    fn handcrafted_eval(view: MoversView) -> Score;

    fn net(eval_data: &Self::EvalData) -> &Nnue;
}
