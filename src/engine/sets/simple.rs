//! Simple checkers: no kings, and no forced jumps.

use std::sync::OnceLock;

use super::checkers::nnue::Nnue;
use super::checkers::{Checkers, MoversView, Variant, advancement, count};
use super::profile::Manner::Plain;
use super::profile::{Handicap, IdeaFamily, Ladder, Profile, ProgrammingExercise, Tokens};
use crate::engine::board::DrawRules;
use crate::engine::search::Score;

const WEIGHTS: &[u8] = include_bytes!("../../../assets/simple.net");

pub type Simple = Checkers<SimpleRules>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SimpleRules;

#[derive(Default)]
pub struct EvalData {
    /// Filled with the embedded weights on first use, unless others have been set.
    pub net: OnceLock<Box<Nnue>>,
}

impl Variant for SimpleRules {
    type EvalData = EvalData;

    const PROFILE: Profile = Profile {
        name: "simple-checkers",
        short_name: "simple",
        family_names: &["checkers", "draughts"],
        game_type: None,
        widths: None,
        tokens: Tokens::Discs,
        has_kings: false,
        varies_match_openings: true,
        jumps_are_compulsory: false,
        draws: DrawRules { occurrences: None, quiet_plies: None, by_agreement: false },
        openings: None,
        ladder: LADDER,
        chances_spread: 480.0,
        estimates_can_judge: true,
        ideas: IdeaFamily::SpareSteps,
        programming_exercise: Some(ProgrammingExercise::SimpleCheckers),
    };

    /// The game is a race of spare moves: a man is worth the steps that he has left, and a little
    /// more for those that he can take from the enemy. Having to move costs half a step.
    fn handcrafted_eval(view: MoversView) -> Score {
        const STEP: Score = 14;
        const STILL_MOVING: Score = 25;
        const ROWS_TO_CROSS: Score = 7;
        const SHORT_OF_FAR_ROW: u32 = 0x0fff_ffff;
        let worth = |men: u32| {
            let steps_left = ROWS_TO_CROSS * count(men) - advancement(men);
            STEP * steps_left + STILL_MOVING * count(men & SHORT_OF_FAR_ROW)
        };
        worth(view.men) - worth(view.enemy_men.reverse_bits()) - STEP / 2
    }

    fn net(eval_data: &EvalData) -> &Nnue {
        eval_data
            .net
            .get_or_init(|| Nnue::from_bytes(WEIGHTS).expect("the weights fit the network"))
    }
}

/// The arguments are the manner, the nodes, the evaluation noise, the oversight and the care.
const LADDER: Ladder = [
    Handicap::new(Plain, 4, 4000, 100, 0).lenient(100),
    Handicap::new(Plain, 4, 4000, 100, 0).lenient(20),
    Handicap::new(Plain, 4, 1300, 100, 0), // beginner
    Handicap::new(Plain, 4, 1100, 99, 9),
    Handicap::new(Plain, 5, 950, 98, 22),
    Handicap::new(Plain, 5, 820, 96, 37), // novice
    Handicap::new(Plain, 5, 680, 94, 56),
    Handicap::new(Plain, 6, 550, 92, 76),
    Handicap::new(Plain, 7, 440, 89, 100), // casual
    Handicap::new(Plain, 10, 260, 79, 100),
    Handicap::new(Plain, 14, 160, 69, 100),
    Handicap::new(Plain, 22, 98, 58, 100), // club
    Handicap::new(Plain, 55, 48, 43, 100),
    Handicap::new(Plain, 160, 26, 34, 100),
    Handicap::new(Plain, 540, 14, 25, 100),
    Handicap::new(Plain, 2_000, 8, 16, 100), // expert
    Handicap::new(Plain, 6_000, 5, 8, 100),
    Handicap::new(Plain, 20_000, 3, 2, 100),
    Handicap::new(Plain, 80_000, 1, 0, 100),
];
