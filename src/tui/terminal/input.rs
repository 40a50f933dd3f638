//! All that can wake the event loop.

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

/// crossterm never returns from a terminal that has closed, so the reader cannot always be joined.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(100);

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

/// Unlike crossterm's plain `read`, its stream can be left while it waits.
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

/// A key goes with those that follow it at once. They are gathered here, as they arrive, since keys
/// that only queue behind a slow frame are no burst.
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

/// It asks twice: crossterm does not even look if its time is up before it starts, as on a busy
/// machine it can be.
fn event_within(timeout: Duration) -> Option<Event> {
    let is_ready = || event::poll(timeout / 2).unwrap_or(false);
    (is_ready() || is_ready()).then(event::read)?.ok()
}

/// `None` for what is not worth a frame.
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
