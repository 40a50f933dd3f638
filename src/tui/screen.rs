//! What a screen is. Events change its state; drawing only reads it.

use std::time::Instant;

use super::canvas::Canvas;
use super::context::Context;
use super::keymap::{Action, Command, Input, Typing};
use super::route::Route;
use crate::engine::GameKind;
use crate::play::Document;
use crate::play::workers::Job;

pub enum Flow {
    Stay,
    /// The screen has no use for the input, so `App` gives it its usual meaning.
    Unhandled,
    Open(Box<Route>),
    Replace(Box<Route>),
    /// Open a route once it has been read from the disk, or say why it could not be.
    Load(Job<Result<Route, String>>),
    Close,
    /// Put a question; a yes comes back as `Input::Confirmed`.
    Ask(String, Action),
    /// Put a question with these answers. Any but `Cancel` comes back as `Input::Confirmed`.
    Choose(String, Vec<Command>),
    /// Close every screen but the menu.
    Menu,
}

impl Flow {
    pub fn open(route: Route) -> Flow {
        Flow::Open(Box::new(route))
    }

    pub fn replace(route: Route) -> Flow {
        Flow::Replace(Box::new(route))
    }

    pub fn open_or_warn(route: Result<Route, String>, cx: &mut Context) -> Flow {
        route.map_or_else(|problem| Flow::warn(problem, cx), Flow::open)
    }

    pub fn warn(problem: impl Into<String>, cx: &mut Context) -> Flow {
        cx.warn(problem);
        Flow::Stay
    }

    pub fn load(
        cx: &Context,
        read: impl FnOnce() -> Result<Route, String> + Send + 'static,
    ) -> Flow {
        Flow::Load(cx.services.workers.stream_after_io(|_, report| report(read())))
    }
}

pub trait Screen {
    /// For the key bar: the main things to do just now, most useful first.
    fn commands(&self) -> Vec<Command>;

    /// For the list of commands: all that takes more than the arrows, Enter and Esc.
    fn listed_commands(&self) -> Vec<Command> {
        Vec::new()
    }

    /// The key that opens that list just now, besides `?`. A screen with anything in the list
    /// gives up Esc or an arrow for it, so that no letter is ever needed.
    fn opens_commands(&self) -> Action {
        Action::Commands
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow;

    /// Draws everything but the key bar, which has the last row.
    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    fn typing(&self) -> Typing {
        Typing::Nothing
    }

    /// Follows every event: collects from jobs, and lets time pass.
    fn update(&mut self, _cx: &mut Context) {}

    /// When `update` is next needed with no event. An idle screen never is.
    fn next_update(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// It has been opened, uncovered or resumed.
    fn show(&mut self, _cx: &mut Context) {}

    /// It has been covered or suspended, or is about to close.
    fn hide(&mut self, _cx: &mut Context) {}

    /// Gives up its game, if it has one.
    fn close(self: Box<Self>, _cx: &mut Context) -> Option<Document> {
        None
    }

    /// The screen above has closed. This takes its game if it came from here, or else passes it on.
    fn reclaim(&mut self, document: Document) -> Option<Document> {
        Some(document)
    }

    fn document_mut(&mut self) -> Option<&mut Document> {
        None
    }

    /// Whether closing it would lose something.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// It has unsaved work, and the person wants the menu.
    fn ask_before_menu(&mut self, _cx: &mut Context) -> Flow {
        Flow::Ask("This game is not saved. Leave it?".to_owned(), Action::Leave)
    }

    /// Without the mouse, the terminal's own way of selecting text works.
    fn wants_mouse(&self) -> bool {
        true
    }

    /// The game whose rules the help gives.
    fn kind(&self) -> Option<GameKind> {
        None
    }
}
