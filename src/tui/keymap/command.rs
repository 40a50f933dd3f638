//! The commands that a screen offers. They feed the keymap, the key bar and the help.

use super::action::Action;

/// Arrows that are offered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    Sideways,
    Upright,
    AllWays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Action(Action),
    Arrows(Arrows),
}

impl From<Action> for Trigger {
    fn from(action: Action) -> Trigger {
        Trigger::Action(action)
    }
}

impl From<Arrows> for Trigger {
    fn from(arrows: Arrows) -> Trigger {
        Trigger::Arrows(arrows)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub trigger: Trigger,
    pub label: &'static str,
}

impl Command {
    /// `None` for arrows.
    pub fn action(&self) -> Option<Action> {
        match self.trigger {
            Trigger::Action(action) => Some(action),
            Trigger::Arrows(_) => None,
        }
    }
}

/// Lists commands: `commands![Sideways "step", Hint "hint" if is_playing]`.
macro_rules! commands {
    ($($trigger:ident $label:literal $(if $condition:expr)?),* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::tui::keymap::{Action::*, Arrows::*, Command};
        let listed = [$(
            (true $(&& $condition)?).then(|| Command { trigger: $trigger.into(), label: $label })
        ),*];
        listed.into_iter().flatten().collect::<Vec<Command>>()
    }};
}
pub(in crate::tui) use commands;
