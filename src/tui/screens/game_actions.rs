//! The actions of every screen that shows a game: analyse it, play on, edit its position, or copy.

use crate::engine::{Game, pdn};
use crate::tui::board::Orientation;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::route::Route;
use crate::tui::screen::Flow;

pub fn commands() -> Vec<Command> {
    commands![
        Flip "Flip the board",
        Analyse "Analyse on the study board",
        PlayOn "Play on from here",
        Edit "Edit this position",
        CopyGame "Copy the game",
        CopyPosition "Copy the position",
    ]
}

/// Carries out one of `commands` at the cursor. The whole game goes along, with all its notes,
/// and the board stays the same way round.
pub fn handle(input: &Input, orientation: Orientation, game: impl FnOnce() -> Game) -> Flow {
    let Input::Action(action) = input else { return Flow::Unhandled };
    Flow::open(match action {
        Action::Analyse => Route::analyse(game(), orientation),
        Action::PlayOn => Route::PlayOn(game(), orientation),
        Action::Edit => Route::Setup(*game().position(), orientation),
        Action::CopyPosition => Route::Copied(game().position().to_string()),
        Action::CopyGame => Route::Copied(pdn::write(&game())),
        _ => return Flow::Unhandled,
    })
}
