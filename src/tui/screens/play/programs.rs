//! The play screen's dealings with outside programs.

use std::time::Duration;

use super::log_pane::{self, LogPane};
use super::state::Play;
use crate::play::GameCommand;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Input};
use crate::tui::screen::Flow;
use crate::words;

/// A program that has thought for this long may never answer.
const LONG_THOUGHT: Duration = Duration::from_secs(3);

impl Play {
    pub(super) fn has_log(&self) -> bool {
        !log_pane::sides(&self.controller).is_empty()
    }

    /// `None` if `input` has nothing to do with a program's log or its trouble.
    pub(super) fn handle_for_programs(&mut self, input: &Input, cx: &mut Context) -> Option<Flow> {
        let Input::Action(action) = *input else {
            return self.trouble.as_ref().map(|_| Flow::Stay);
        };
        if action == Action::Log && self.has_log() {
            self.toggle_log();
            cx.is_log_open = self.log.is_some();
            return Some(Flow::Stay);
        } else if self.log.as_mut().is_some_and(|log| log.handle(action, &self.controller)) {
            return Some(Flow::Stay);
        }
        let trouble = self.trouble.as_mut()?;
        let act = match (action, trouble.failed) {
            _ if trouble.handle(action) => return Some(Flow::Stay),
            (Action::Select | Action::Pause | Action::MoveNow, Some(side)) => {
                GameCommand::Retry(side)
            }
            (Action::Select | Action::Pause, None) => GameCommand::Resume,
            (Action::Resign, Some(side)) => GameCommand::Forfeit(side),
            _ => {
                // Whatever the key does, or asks, has to be seen.
                trouble.is_put_away |= action != Action::Help;
                return None;
            }
        };
        self.trouble = None;
        Some(self.act(act, cx))
    }

    fn toggle_log(&mut self) {
        let was_hidden = self
            .trouble
            .as_mut()
            .is_some_and(|trouble| !std::mem::replace(&mut trouble.is_put_away, true));
        self.log = (was_hidden || self.log.is_none()).then(LogPane::default);
    }

    /// How to stop an outside program, once it has thought for long.
    pub(super) fn way_to_stop(&self, cx: &Context) -> Option<String> {
        let side = self.game().side();
        let time = cx.now.saturating_duration_since(self.controller.thinking_since()?);
        (self.controller.log(side).is_some() && time >= LONG_THOUGHT).then(|| {
            words::programs::still_thinking(
                self.player_names().name(side),
                time,
                &Action::MoveNow.key_name(),
            )
        })
    }
}
