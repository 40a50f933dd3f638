//! Where one can go on to from any game on show.

use crate::engine::{Game, pdn};
use crate::tui::board::Facing;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::place::{Aim, Place, Subject};
use crate::tui::screen::Flow;

pub fn commands() -> Vec<Command> {
    commands![
        Analyse "analyse",
        PlayOn "play on",
        Flip "flip",
        Edit "edit position",
        CopyPosition "copy position",
        CopyGame "copy game",
    ]
}

/// Carries out one of `commands` at the cursor. The whole game goes along, with all its notes,
/// and the board stays the same way round.
pub fn handle(input: &Input, facing: Facing, game: impl FnOnce() -> Game) -> Flow {
    let Input::Action(action) = input else { return Flow::Unhandled };
    Flow::open(match action {
        Action::Analyse => Place::study(Subject::Loose(game()), facing, Aim::Analyse),
        Action::PlayOn => Place::PlayOn(game(), facing),
        Action::Edit => Place::Editor(*game().position(), facing),
        Action::CopyPosition => Place::Copied(game().position().to_string()),
        Action::CopyGame => Place::Copied(pdn::write(&game())),
        _ => return Flow::Unhandled,
    })
}
