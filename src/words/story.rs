//! The story of a reviewed game: in notation for a file, and without it for the walk-through.

use super::coach::why_wrong;
use super::grammar::{MOVE, listed};
use super::ideas::{self, Naming};
use super::players::PlayerNames;
use crate::engine::GameKind;
use crate::engine::coach::review::Judged;
use crate::engine::coach::story::{Credit, Plot, Skill, Story};
use crate::engine::sets::IdeaFamily;

pub const LOOKING: &str = "Looking through the game...";
pub const BETTER: &str = "Yes, that is better.";
pub const TRY_AGAIN: &str = "Now find a better move.";
pub const NOTHING_TO_PRACTISE: &str = "There is nothing to put right.";

/// "11-15 at move 7", as PDN numbers it.
fn place(judged: &Judged) -> String {
    format!("{} at move {}", judged.played.first(), judged.ply / 2 + 1)
}

/// How the game went, where its moments do not tell that.
pub fn plot(names: &PlayerNames, story: &Story) -> Option<String> {
    let name = |side| names.name(side);
    Some(match story.plot {
        Plot::Turned(_) | Plot::Slips => return None,
        Plot::Hopeless(loser) => format!("{} had a forced win all along.", name(!loser)),
        Plot::Gradual(loser) => format!("{} fell behind little by little.", name(loser)),
        Plot::OutOfTime(loser) => format!("{} ran out of time.", name(loser)),
        Plot::GaveUp(loser) => {
            format!("{} not yet beaten on the board.", names.does(loser, "was", "were"))
        }
        Plot::Clean(Some(side)) => format!("{} made no serious mistake.", name(side)),
        Plot::Clean(None) => "Neither side made a serious mistake.".to_owned(),
        Plot::Unknown => "This board is too wide to solve, so only proof counts.".to_owned(),
    })
}

/// Said of the first moment.
pub fn moments(story: &Story) -> String {
    match story.moments.len() {
        1 => "This move cost most.".to_owned(),
        count => format!("This is the first of {} that cost most.", MOVE.spelled(count)),
    }
}

pub fn credit(names: &PlayerNames, credit: &Credit, naming: Naming) -> String {
    match credit {
        Credit::Found(judged) => {
            let found = match naming {
                Naming::BySquare => place(judged),
                Naming::ByMark => "this move".to_owned(),
            };
            let point = match judged.advice.as_ref().and_then(|advice| advice.reason()) {
                Some(reason) => format!("which {}", ideas::clause(reason, names, naming)),
                None => "the best by far".to_owned(),
            };
            format!("{} found {found}, {point}.", names.name(judged.side()))
        }
        Credit::Steady { side, sound, all } => {
            format!(
                "{} chose well at {sound} of {all} moves that could have gone wrong.",
                names.name(*side)
            )
        }
    }
}

/// The one thing to practise.
pub fn advice(kind: GameKind, skill: Skill) -> &'static str {
    match (skill, kind.profile().ideas) {
        (Skill::Safety, IdeaFamily::Row) => "Practise this: don't step next to an enemy alone.",
        (Skill::Safety, _) => "Practise this: before each move, ask what can be jumped.",
        (Skill::Jumping, _) => "Practise this: each turn, look for your own jumps first.",
        (Skill::Tactics, _) => "Practise this: look for traps, both yours and theirs.",
        (Skill::Waiting, IdeaFamily::Row) => "Practise this: take ground, then wait at the back.",
        (Skill::Waiting, _) => "Practise this: keep more safe moves than the other side.",
        (Skill::Support, _) => "Practise this: keep a piece close behind your front one.",
        (Skill::Kings, _) => "Practise this: guard your back row, and crown first.",
        (Skill::Finishing, _) => "Practise this: near the end, count before you move.",
        (Skill::Clock, _) => "Practise this: watch the clock, and play easy moves fast.",
    }
}

/// How the game went and the moves that cost most, in notation, and then what went well.
pub fn written(names: &PlayerNames, story: &Story) -> Vec<String> {
    let whose = |judged: &Judged| format!("{} {}", names.possessive(judged.side()), place(judged));
    let is_turn = |judged: &&Judged| story.plot == Plot::Turned(judged.ply);
    let costliest =
        || story.moments.iter().max_by(|one, other| one.cost().total_cmp(&other.cost()));
    let mut told = match (story.moments.iter().find(is_turn), costliest()) {
        (Some(turn), _) => {
            format!("The game turned on {}. {}", whose(turn), why_wrong(names, turn))
        }
        (None, Some(worst)) => {
            let plot = plot(names, story).map(|plot| plot + " ");
            let why = why_wrong(names, worst);
            format!("{}The biggest slip was {}. {why}", plot.unwrap_or_default(), whose(worst))
        }
        (None, None) => plot(names, story).unwrap_or_default(),
    };
    let first = story.moments.iter().find(is_turn).or_else(costliest).map(|judged| judged.ply);
    let others = story.moments.iter().filter(|judged| Some(judged.ply) != first);
    if let others @ [_, ..] = &others.map(whose).collect::<Vec<_>>()[..] {
        told += &format!(" Also costly: {}.", listed(others));
    }
    let credits = story.credits.iter().map(|own| credit(names, own, Naming::BySquare));
    [told].into_iter().chain(credits).collect()
}
