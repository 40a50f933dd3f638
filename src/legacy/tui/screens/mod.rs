//! The screens, one to a file.

pub mod analysis;
pub mod browser;
pub mod editor;
pub mod file_picker;
pub mod games;
pub mod learn;
pub mod menu;
pub mod pager;
mod paste;
pub mod play;
pub mod players;
pub mod practice;
pub mod review;
pub mod settings;
pub mod viewer;

use super::context::Context;
use super::keymap::{Action, Command, Input, commands};
use super::screen::Flow;
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::{Game, Position, Side};

/// What can be done with any game on show.
fn study_commands() -> Vec<Command> {
    commands![Analyse "analyse", PlayOn "play on", Flip "flip", Edit "edit position", CopyPosition "copy position", CopyGame "copy game"]
}

/// Carries out one of `study_commands` on `game`, whose whole record `record` gives.
fn study(input: &Input, game: &Game, record: impl FnOnce() -> Record, cx: &mut Context) -> Flow {
    match input {
        Input::Action(Action::Analyse) => Flow::push(analysis::FreeAnalysis::new(game)),
        Input::Action(Action::PlayOn) => Flow::push(players::Players::new(game.refereed())),
        Input::Action(Action::Edit) => Flow::push(editor::Editor::new(game.position())),
        Input::Action(Action::CopyPosition) => pager::copy(game.position().to_string(), cx),
        Input::Action(Action::CopyGame) => pager::copy(record().to_string(), cx),
        _ => Flow::Unhandled,
    }
}

/// The ply of a game's first move, counting from 0 for the first player.
fn first_ply(start: &Position) -> usize {
    usize::from(start.side() == Side::Second)
}
