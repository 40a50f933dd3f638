//! American checkers: kings, forced jumps, and draws.

mod evaluation;
mod ladder;
pub mod tablebase;

use std::sync::OnceLock;

use tablebase::{SliceCache, Tablebase};

use super::checkers::nnue::Nnue;
use super::checkers::{Checkers, MoversView, Variant};
use super::curve::WinCurve;
use super::profile::{Profile, Tokens};
use crate::engine::board::DrawRules;
use crate::engine::search::{Score, Value, Wdl};

const WEIGHTS: &[u8] = include_bytes!("../../../../assets/american.net");

pub type American = Checkers<AmericanRules>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AmericanRules;

#[derive(Default)]
pub struct EvalData {
    /// Filled with the embedded weights on first use, unless others have been set.
    pub net: OnceLock<Box<Nnue>>,
    pub tablebase: Tablebase,
    slices: SliceCache,
}

impl Variant for AmericanRules {
    type EvalData = EvalData;

    const PROFILE: Profile = Profile {
        name: "american-checkers",
        short_name: "american",
        family_names: &["checkers", "draughts"],
        game_type: Some(21),
        widths: None,
        tokens: Tokens::Discs,
        has_kings: true,
        jumps_are_compulsory: true,
        draws: DrawRules { occurrences: Some(3), quiet_plies: Some(80), by_agreement: true },
        openings: Some(include_str!("../../../../assets/openings.tsv")),
        ladder: ladder::LADDER,
        // Gentler than the fit, which counts half a man as won, and so sees no merit in winning a whole one.
        curve: WinCurve { margin: 40.0, spread: 35.0 },
        estimates_can_judge: true,
    };
    const MAX_DTM_PIECES: u32 = tablebase::dtm::MOST_PIECES;
    const MAX_WDL_PIECES: u32 = tablebase::MOST_PIECES;

    fn exact_value(view: MoversView, eval_data: &EvalData) -> Option<Value> {
        eval_data.tablebase.dtm.value(&American::from_view(view))
    }

    fn wdl(view: MoversView, eval_data: &EvalData) -> Option<Wdl> {
        eval_data.tablebase.probe(&American::from_view(view))
    }

    fn dtc(view: MoversView, eval_data: &EvalData, give_up: &dyn Fn() -> bool) -> Option<u32> {
        eval_data
            .slices
            .dtc(&American::from_view(view), &eval_data.tablebase, give_up)
            .map(u32::from)
    }

    fn handcrafted_eval(view: MoversView) -> Score {
        evaluation::handcrafted_eval(view)
    }

    fn net(eval_data: &EvalData) -> &Nnue {
        eval_data
            .net
            .get_or_init(|| Nnue::from_bytes(WEIGHTS).expect("the weights fit the network"))
    }
}
