//! The messages that wake the event loop, and the thread that reads them from the terminal.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, JoinHandle, Thread};
use std::time::Duration;

use crossterm::event::{self, Event, EventStream, KeyEventKind, MouseEventKind};
use futures_core::Stream;

use crate::tui::keymap::{Burst, Interruption, interruption};

pub enum Incoming {
    Event(Event),
    Keys(Burst),
    /// A job has reported, or a timer is due.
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
    /// The whole job, as Ctrl-Z stops it outside raw mode.
    ProcessGroup,
}

/// crossterm never returns from a terminal that has closed, so the reader cannot always be joined.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(100);

/// The thread that reads terminal events. It stops when this is dropped.
pub struct KeyReader {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    /// Nothing is ever sent. It closes when the thread ends.
    is_alive: Receiver<()>,
}

impl KeyReader {
    pub fn start(sender: Sender<Incoming>) -> io::Result<KeyReader> {
        let stop = Arc::new(AtomicBool::new(false));
        let (alive, is_alive) = mpsc::channel();
        let thread = thread::Builder::new().spawn({
            let stop = stop.clone();
            move || {
                read(&sender, &stop);
                drop(alive);
            }
        })?;
        Ok(KeyReader { stop, thread: Some(thread), is_alive })
    }
}

impl Drop for KeyReader {
    fn drop(&mut self) {
        let Some(reader) = self.thread.take() else { return };
        self.stop.store(true, Relaxed);
        reader.thread().unpark();
        if self.is_alive.recv_timeout(SHUTDOWN_TIMEOUT) != Err(RecvTimeoutError::Timeout) {
            reader.join().ok();
        }
    }
}

struct Unparker(Thread);

impl Wake for Unparker {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Polls crossterm's `EventStream`, because its blocking `read` cannot be interrupted.
fn read(sender: &Sender<Incoming>, stop: &AtomicBool) {
    let mut events = EventStream::new();
    let waker = Waker::from(Arc::new(Unparker(thread::current())));
    while !stop.load(Relaxed) {
        match Pin::new(&mut events).poll_next(&mut Context::from_waker(&waker)) {
            Poll::Pending => thread::park(),
            Poll::Ready(Some(Ok(event))) => pass_on(event, sender),
            Poll::Ready(_) => {
                sender.send(Incoming::Quit).ok();
                return;
            }
        }
    }
}

/// Sends `first`, in one burst with any keys that follow at once. Bursts are gathered on this
/// thread so that keys queued behind a slow frame are not taken for a paste.
fn pass_on(first: Event, sender: &Sender<Incoming>) {
    let mut burst = Burst::default();
    let mut next = Some(first);
    let mut other = None;
    while let Some(event) = next.take() {
        match incoming_for(event) {
            Some(Incoming::Event(Event::Key(key))) => burst.push(key),
            incoming => other = incoming,
        }
        if other.is_none() && !burst.keys().is_empty() {
            next = event_within(burst.timeout());
        }
    }
    let keys = (!burst.keys().is_empty()).then_some(Incoming::Keys(burst));
    for incoming in keys.into_iter().chain(other) {
        sender.send(incoming).ok();
    }
}

/// Polls twice, because crossterm does not look at all if its timeout has passed before it starts,
/// as can happen on a busy machine.
fn event_within(timeout: Duration) -> Option<Event> {
    let is_ready = || event::poll(timeout / 2).unwrap_or(false);
    (is_ready() || is_ready()).then(event::read)?.ok()
}

/// `None` for events that need no redraw.
fn incoming_for(event: Event) -> Option<Incoming> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) => match interruption(key) {
            Some(Interruption::Quit) => Some(Incoming::Quit),
            #[cfg(unix)]
            Some(Interruption::Suspend) => Some(Incoming::Suspend(SuspendScope::ProcessGroup)),
            _ => Some(Incoming::Event(event)),
        },
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        _ => Some(Incoming::Event(event)),
    }
}
