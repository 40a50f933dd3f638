//! The study board, and lists of games.

use std::path::Path;

use super::files;
use super::grammar::MOVE;
use super::moves::{self, mover};
use crate::engine::game::GameResult;
use crate::engine::search::Analysis;
use crate::engine::text::excerpt;
use crate::engine::{Game, Position, Side};
use crate::play::document::EditError;

pub const UNSAVED: &str = "Your changes to this game are not saved.";
pub const DOUBTFUL_RESULT: &str = "The game now ends elsewhere; its result is among the tags.";
pub const ABOUT_TAGS: &str = "Black moves first, so 1-0 is a win for Dark or ▲.";
pub const NOTHING_TO_TRY: &str = "The game is over here, so there is nothing to try.";
pub const NO_LIST: &str = "This game is not from a list, so there is no other.";
pub const OPEN_ALREADY: &str = "You came here from that game. Go back to it.";
pub const STILL_SAVING: &str = "The disk is busy saving. Try again in a moment.";
pub const NEVER_PLAYED: &str = "In no game yet.";
pub const SAVED_CUT_SHORT: &str =
    "Saved. The moves that could not be read are now a comment at its end.";
pub const THINKING: &str = "The computer is thinking...";
pub const ABOUT_SEARCH: &str =
    "Type a player, event, opening, result (0-1), first moves (11-15 23-19) or position.";

pub fn edit_error(edit_error: &EditError) -> String {
    match edit_error {
        EditError::Illegal(refusal) => format!("{}.", moves::refusal(refusal)),
        EditError::WasPlayed => "The moves of your own game stay as they were played.".to_owned(),
        EditError::NotInVariation => "This is the main line already.".to_owned(),
        EditError::NoMove => "Go to a move first.".to_owned(),
        EditError::NothingToUndo => "There is nothing to undo.".to_owned(),
        EditError::NothingToRedo => "There is nothing to redo.".to_owned(),
        EditError::FixedTag(name) => {
            format!("{} goes with the moves, and cannot be set by hand.", excerpt(name))
        }
        EditError::BadTagName => {
            "A tag's name is a letter, and then letters, digits or _.".to_owned()
        }
        EditError::BadTimeControl => "A time control is in whole seconds, as in 300+3.".to_owned(),
        EditError::BadResult => "A result is 1-0, 0-1, 1/2-1/2 or *.".to_owned(),
    }
}

/// The computer goes by its level alone, as on its card.
pub fn player(game: &Game, side: Side) -> String {
    let name = files::player(game, side);
    let level = name.strip_prefix("Computer (").and_then(|rest| rest.strip_suffix(')'));
    level.map_or_else(|| name.clone(), str::to_owned)
}

pub fn result(game: &Game) -> Option<String> {
    let result = Some(game.result()).filter(|&result| result != GameResult::Open)?;
    Some(files::short_result(result).to_owned())
}

/// For a problem, `result` says whether the goal is to win or to draw.
pub fn task(position: &Position, result: Option<GameResult>) -> String {
    let goal = match result {
        Some(GameResult::Won(winner)) if winner == position.side() => " to win",
        Some(GameResult::Drawn) => " to draw",
        _ => "",
    };
    format!("You play {}{goal}, and the computer defends.", mover(position))
}

pub fn file_name() -> String {
    jiff::Zoned::now().strftime("study-%Y-%m-%d-%H%M%S.pdn").to_string()
}

pub fn dropped(redo_key: &str) -> String {
    format!("Nothing is changed. {redo_key} brings back what you typed.")
}

pub fn deleted(steps: usize, undo_key: &str) -> String {
    format!("Deleted {}. {undo_key} undoes that.", MOVE.counted(steps))
}

pub fn depth(analysis: &Analysis, is_settled: bool) -> String {
    match (analysis.best(), analysis.depth, is_settled) {
        (None, ..) => String::new(),
        (_, 0, _) => "exact".to_owned(),
        (_, depth, true) => format!("depth {depth}"),
        (_, depth, false) => format!("depth {depth}..."),
    }
}

/// Where the games that "Played here" counts are from.
pub fn sources(has_file: bool, is_reading: bool) -> &'static str {
    match (has_file, is_reading) {
        (_, true) => "so far",
        (true, false) => "in the open file and my games",
        (false, false) => "in my games",
    }
}

pub fn end_of_list(is_next: bool, is_reading: bool) -> &'static str {
    match (is_next, is_reading) {
        (true, true) => "The rest of the list is still being read.",
        (true, false) => "This is the last game of the list.",
        (false, _) => "This is the first game of the list.",
    }
}

/// Asked the first time that a game would be written back to a file.
pub fn ask_to_change(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("Change {}? Only this game is written afresh.", excerpt(name))
}

pub fn offer_recovered(is_at_menu: bool) -> String {
    let place = if is_at_menu { "" } else { " at the menu" };
    format!("Your unsaved work was kept. Choose Unsaved work{place} to open it.")
}

pub fn about_recovered(path: &Path) -> String {
    format!("This is a copy. \"Save as\" puts it where you like. It stays in {}", path.display())
}

/// Like `offer_recovered`, for plain mode.
pub fn mention_recovered(path: &Path) -> String {
    format!("your unsaved work was kept; see it with: overleap open {}", path.display())
}
