//! American checkers: kings, forced jumps, and draws.

pub mod endgames;
mod evaluation;
pub mod index;
mod ladder;

use std::sync::OnceLock;

use endgames::Endgames;

use super::checkers::net::Net;
use super::checkers::{Checkers, MoversView, Variant};
use super::curve::Curve;
use super::profile::{Profile, Tokens};
use crate::engine::board::DrawRules;
use crate::engine::search::{Score, Value};

const WEIGHTS: &[u8] = include_bytes!("../../../../assets/american.net");

pub type American = Checkers<AmericanRules>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AmericanRules;

#[derive(Default)]
pub struct Knowledge {
    /// The embedded weights, unless others are set first.
    pub net: OnceLock<Box<Net>>,
    endgames: Endgames,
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
        curve: Curve { margin: 50.0, spread: 35.0 },
        estimates_can_judge: true,
    };
    const MOST_EXACT_PIECES: u32 = index::MAX_PIECES;

    fn exact_value(view: MoversView, knowledge: &Knowledge) -> Option<Value> {
        knowledge.endgames.value(view)
    }

    fn rules_of_thumb(view: MoversView) -> Score {
        evaluation::rules_of_thumb(view)
    }

    fn net(knowledge: &Knowledge) -> &Net {
        knowledge.net.get_or_init(|| Net::from_bytes(WEIGHTS).expect("the weights fit the network"))
    }
}
