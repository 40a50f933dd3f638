//! All that can wake the event loop.

use crossterm::event::Event;

use crate::tui::keymap::Burst;

pub enum Incoming {
    Event(Event),
    Keys(Burst),
    /// A job has news.
    Wake,
    Quit,
    #[cfg(unix)]
    Suspend(SuspendScope),
    #[cfg(unix)]
    Resume,
    /// A signal to end.
    #[cfg(unix)]
    Kill(i32),
}

/// What a suspension stops.
#[cfg(unix)]
#[derive(Clone, Copy, PartialEq)]
pub enum SuspendScope {
    Process,
    /// As the terminal itself would have, for the key.
    ProcessGroup,
}
