//! The story with which a review opens.

use super::player_names::PlayerNames;
use super::{ideas, review};
use crate::engine::Side;
use crate::engine::coach::review::Judged;
use crate::engine::coach::story::{self, Credit, Moment};
use crate::engine::game::GameResult;

/// "11-15 at move 7".
fn place(judged: &Judged) -> String {
    format!("{} at move {}", judged.played.first(), judged.ply / 2 + 1)
}

fn moment(moment: Moment, is_over: bool, player_names: &PlayerNames) -> String {
    let blame = |judged: &Judged| {
        format!(
            "{}'s {}. {}",
            player_names.name(judged.before.side()),
            place(judged),
            review::why(judged)
        )
    };
    match moment {
        Moment::Decisive(judged) => format!("The game turned on {}", blame(judged)),
        Moment::Worst(judged) => format!("The biggest slip was {}", blame(judged)),
        Moment::Hopeless(loser) if !is_over => {
            format!(
                "{} can force a win from the start, and has not let it go so far.",
                player_names.name(!loser)
            )
        }
        Moment::Gradual(loser) if !is_over => {
            format!("{} has fallen behind little by little.", player_names.name(loser))
        }
        Moment::Hopeless(loser) => format!(
            "{} could not have saved this game: {} had a forced win from the start, and never let it go.",
            player_names.name(loser),
            player_names.name(!loser)
        ),
        Moment::Gradual(loser) => {
            format!(
                "No one move lost it: {} fell behind little by little.",
                player_names.name(loser)
            )
        }
        Moment::GaveUp(loser) => {
            format!("{} was not yet beaten on the board.", player_names.name(loser))
        }
        Moment::Uneventful => "Neither side made a serious mistake.".to_owned(),
        Moment::Unknown => {
            "This board is too wide to solve, so only what can be proved is marked.".to_owned()
        }
    }
}

fn credit(credit: &Credit, name: &str) -> String {
    match credit {
        Credit::Found(judged, reason) => {
            format!("{name} found {}, which {}.", place(judged), ideas::deed(reason))
        }
        Credit::Held(judged) => {
            format!("{name} found {}, the only good move there.", place(judged))
        }
        Credit::Steady(sound, all) => {
            format!("{name} chose well at {sound} of {all} moves that could have gone wrong.")
        }
    }
}

/// What decided the game, and then what went well for each of `sides`.
pub fn story(
    all: &[Judged],
    result: GameResult,
    player_names: &PlayerNames,
    sides: &[Side],
) -> Vec<String> {
    let credits = sides
        .iter()
        .filter_map(|&side| Some(credit(&story::credit(all, side)?, player_names.name(side))));
    [moment(story::moment(all, result), result != GameResult::Open, player_names)]
        .into_iter()
        .chain(credits)
        .collect()
}
