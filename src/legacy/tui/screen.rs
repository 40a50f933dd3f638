//! What a screen is. Events change its state; drawing only reads it.

use std::time::Instant;

use super::canvas::Canvas;
use super::context::Context;
use super::keymap::{Action, Command, Input};
use crate::legacy::engine::GameKind;

pub enum Flow {
    Stay,
    /// The screen has no use for the input, so it has its usual meaning.
    Unhandled,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
    /// Put a question; a yes comes back as `Input::Confirmed`.
    Ask(String, Action),
    Quit,
}

impl Flow {
    pub fn push(screen: impl Screen + 'static) -> Flow {
        Flow::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Flow {
        Flow::Replace(Box::new(screen))
    }
}

pub trait Screen {
    /// What can be done just now, most useful first. The key bar shows as many as fit.
    fn commands(&self) -> Vec<Command>;

    /// For the help: also what could be done at other moments.
    fn all_commands(&self) -> Vec<Command> {
        self.commands()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow;

    /// Draws everything but the key bar, which has the last row.
    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    /// Whether `letter` is text just now, rather than a key.
    fn takes(&self, _letter: char) -> bool {
        false
    }

    /// Follows every event: collects from jobs, and lets time pass.
    fn update(&mut self, _cx: &mut Context) {}

    /// When `update` is next needed with no event. An idle screen never is.
    fn next_update(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// It has been covered, uncovered, suspended, resumed or closed.
    fn set_visible(&mut self, _is_visible: bool, _cx: &mut Context) {}

    /// Follows every frame, so that the disk never delays one. Says whether there is news to draw.
    fn save(&mut self, _cx: &mut Context) -> bool {
        false
    }

    /// Whether closing it would lose something.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// The game whose rules the help gives.
    fn kind(&self) -> Option<GameKind> {
        None
    }
}
