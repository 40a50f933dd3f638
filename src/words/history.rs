//! Saved games in a list.

use super::{games, moves, players};
use crate::engine::Who;
use crate::engine::ai::Level;
use crate::play::history::{Fortune, RUN, Summary};

pub const ABOUT_HELP: &str = "* and \"help\" mark games in which hints or undo were used.";
pub const ABOUT_SAVING: &str = "Every game that you play is saved here, after each move.";

/// "Triangle, move 12".
pub fn brief(summary: &Summary) -> String {
    format!("{}, {}", games::game(summary.kind).title, state(summary))
}

/// "You v Club".
pub fn pairing(summary: &Summary) -> String {
    if summary.seats == [Who::Human; 2].map(Into::into) {
        return "Two players".to_owned();
    }
    let [first, second] = summary.seats.each_ref().map(|seat| match seat.who {
        Who::Human => players::YOU.to_owned(),
        program => players::short_title(program),
    });
    format!("{first} v {second}")
}

/// "won", "Dark wins", "move 12".
pub fn state(summary: &Summary) -> String {
    match (summary.against, summary.outcome) {
        (Some((_, Fortune::Won)), _) => "won".to_owned(),
        (Some((_, Fortune::Drawn)), _) => "drawn".to_owned(),
        (Some((_, Fortune::Lost)), _) => "lost".to_owned(),
        (None, Some(outcome)) => moves::headline(summary.kind, outcome),
        (None, None) => format!("move {}", summary.plies / 2 + 1),
    }
}

/// "3 wins in a row. Press N to try Club."
pub fn suggestion(current: Level, suggested: Level, key: &str) -> String {
    let run = if suggested > current { "wins" } else { "losses" };
    format!("{RUN} {run} in a row. Press {key} to try {}.", players::level(suggested))
}
