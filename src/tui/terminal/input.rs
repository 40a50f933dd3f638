//! The messages that wake the event loop, and the thread that reads them from the terminal.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, EventStream, KeyEventKind, MouseEventKind};
use futures_core::Stream;

use crate::tui::keymap::{AnswerFilter, Burst, Interruption, Sifted, interruption};

pub enum Incoming {
    Event(Event),
    Keys(Burst),
    /// What the terminal says about an image.
    Answer(String),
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

/// How long to wait for the rest of what may be an answer, while one is due and at other times. Its
/// start is also the Esc key, which should not lag.
const GAP_IN_A_DUE_ANSWER: Duration = Duration::from_millis(50);
const GAP_IN_AN_ANSWER: Duration = Duration::from_micros(500);

/// The thread that reads terminal events. It stops when this is dropped.
pub struct KeyReader {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    /// Nothing is ever sent. It closes when the thread ends.
    is_alive: Receiver<()>,
}

impl KeyReader {
    /// `has_asked` is set once the terminal has been asked about images.
    pub fn start(sender: Sender<Incoming>, has_asked: Arc<AtomicBool>) -> io::Result<KeyReader> {
        let stop = Arc::new(AtomicBool::new(false));
        let (alive, is_alive) = mpsc::channel();
        let thread = thread::Builder::new().spawn({
            let stop = stop.clone();
            move || {
                Relay { sender, answers: AnswerFilter::default(), has_asked, has_heard: false }
                    .read(&stop);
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

struct Relay {
    sender: Sender<Incoming>,
    answers: AnswerFilter,
    has_asked: Arc<AtomicBool>,
    has_heard: bool,
}

impl Relay {
    /// Polls crossterm's `EventStream`, because its blocking `read` cannot be interrupted.
    fn read(&mut self, stop: &AtomicBool) {
        let mut events = EventStream::new();
        let waker = Waker::from(Arc::new(Unparker(thread::current())));
        while !stop.load(Relaxed) {
            match Pin::new(&mut events).poll_next(&mut Context::from_waker(&waker)) {
                Poll::Pending => thread::park(),
                Poll::Ready(Some(Ok(event))) => self.pass_on(event),
                Poll::Ready(_) => {
                    self.sender.send(Incoming::Quit).ok();
                    return;
                }
            }
        }
    }

    /// Sends `first`, in one burst with any keys that follow at once. Bursts are gathered on this
    /// thread so that keys queued behind a slow frame are not taken for a paste.
    fn pass_on(&mut self, first: Event) {
        let mut burst = Burst::default();
        let mut next = Some(first);
        let mut other = None;
        while let Some(event) = next.take() {
            match incoming_for(event) {
                Some(Incoming::Event(Event::Key(key))) if !self.has_asked.load(Relaxed) => {
                    burst.push(key)
                }
                Some(Incoming::Event(Event::Key(key))) => {
                    match self.answers.sift(key, Instant::now()) {
                        Sifted::Keys(keys) => keys.into_iter().for_each(|key| burst.push(key)),
                        Sifted::Answer(answer) => {
                            self.has_heard = true;
                            other = Some(Incoming::Answer(answer));
                        }
                    }
                }
                incoming => other = incoming,
            }
            next = match (self.answers.is_holding(), !self.has_heard) {
                _ if other.is_some() => None,
                (true, true) => event_within(GAP_IN_A_DUE_ANSWER),
                (true, false) => event_within(GAP_IN_AN_ANSWER),
                _ if burst.keys().is_empty() => None,
                _ => event_within(burst.timeout()),
            };
        }
        self.answers.release().into_iter().for_each(|key| burst.push(key));
        let keys = (!burst.keys().is_empty()).then_some(Incoming::Keys(burst));
        for incoming in keys.into_iter().chain(other) {
            self.sender.send(incoming).ok();
        }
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
