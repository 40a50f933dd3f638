//! What can be done with any game on show.

use crate::engine::{Game, pdn};
use crate::tui::board::Facing;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, commands};
use crate::tui::place::Place;
use crate::tui::screen::Flow;
use crate::words;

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
        Action::Analyse => Place::Analysis(game(), facing),
        Action::PlayOn => Place::PlayOn(game(), facing),
        Action::Edit => Place::Editor(*game().position(), facing),
        Action::CopyPosition => Place::Copied(game().position().to_string()),
        Action::CopyGame => Place::Copied(pdn::write(&game())),
        _ => return Flow::Unhandled,
    })
}

/// Of the moves before the cursor.
pub fn review_of(game: Game, facing: Facing) -> Result<Place, String> {
    if game.turns().next().is_none() {
        return Err(words::review::NO_MOVES.to_owned());
    }
    Ok(Place::Review(game, facing))
}

pub fn review(game: Game, facing: Facing, cx: &mut Context) -> Flow {
    Flow::open_or_warn(review_of(game, facing), cx)
}
