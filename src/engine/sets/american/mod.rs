//! American checkers: kings, forced jumps, and draws.

mod evaluation;
mod ladder;
pub mod tables;

use std::sync::OnceLock;

use tables::{Fates, Stages};

use super::checkers::net::Net;
use super::checkers::{Checkers, MoversView, Variant};
use super::curve::Curve;
use super::profile::{Profile, Tokens};
use crate::engine::board::DrawRules;
use crate::engine::search::{Fate, Score, Value};

const WEIGHTS: &[u8] = include_bytes!("../../../../assets/american.net");

pub type American = Checkers<AmericanRules>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AmericanRules;

#[derive(Default)]
pub struct Knowledge {
    /// The embedded weights, unless others are set first.
    pub net: OnceLock<Box<Net>>,
    pub fates: Fates,
    stages: Stages,
}

impl Variant for AmericanRules {
    type Knowledge = Knowledge;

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
        curve: Curve { margin: 40.0, spread: 35.0 },
        estimates_can_judge: true,
    };
    const MOST_EXACT_PIECES: u32 = tables::distances::MOST_PIECES;
    const MOST_FATED_PIECES: u32 = tables::MOST_PIECES;

    fn exact_value(view: MoversView, knowledge: &Knowledge) -> Option<Value> {
        knowledge.fates.distances.value(&American::from_view(view))
    }

    fn fate(view: MoversView, knowledge: &Knowledge) -> Option<Fate> {
        knowledge.fates.of(&American::from_view(view))
    }

    fn plies_to_progress(
        view: MoversView,
        knowledge: &Knowledge,
        give_up: &dyn Fn() -> bool,
    ) -> Option<u32> {
        knowledge.stages.plies(&American::from_view(view), &knowledge.fates, give_up).map(u32::from)
    }

    fn rules_of_thumb(view: MoversView) -> Score {
        evaluation::rules_of_thumb(view)
    }

    fn net(knowledge: &Knowledge) -> &Net {
        knowledge.net.get_or_init(|| Net::from_bytes(WEIGHTS).expect("the weights fit the network"))
    }
}
