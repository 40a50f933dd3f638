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

use crossterm::event::{self, Event, EventStream, MouseEventKind};
use futures_core::Stream;

#[cfg(windows)]
use crate::tui::keymap::console;
use crate::tui::keymap::{AnswerFilter, Interruption, Sifted, interruption};

pub enum Incoming {
    Event(Event),
    /// The window has changed, or what it shows cannot be trusted.
    Repaint,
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
                Relay::new(sender, has_asked).read(&stop);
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
    #[cfg(windows)]
    presses: console::Presses,
}

impl Relay {
    fn new(sender: Sender<Incoming>, has_asked: Arc<AtomicBool>) -> Relay {
        Relay {
            sender,
            answers: AnswerFilter::default(),
            has_asked,
            has_heard: false,
            #[cfg(windows)]
            presses: console::Presses::default(),
        }
    }

    /// Polls crossterm's `EventStream`, because its blocking `read` cannot be interrupted.
    fn read(&mut self, stop: &AtomicBool) {
        let mut events = EventStream::new();
        let waker = Waker::from(Arc::new(Unparker(thread::current())));
        while !stop.load(Relaxed) {
            match Pin::new(&mut events).poll_next(&mut Context::from_waker(&waker)) {
                Poll::Pending => thread::park(),
                #[cfg(windows)]
                Poll::Ready(Some(Ok(event))) => {
                    self.gather(event).into_iter().for_each(|event| self.pass_on(event))
                }
                #[cfg(not(windows))]
                Poll::Ready(Some(Ok(event))) => self.pass_on(event),
                Poll::Ready(_) => {
                    self.sender.send(Incoming::Quit).ok();
                    return;
                }
            }
        }
    }

    /// Takes `first` with the keys that follow at once, which may be a paste.
    #[cfg(windows)]
    fn gather(&mut self, first: Event) -> Vec<Event> {
        /// Every key is delayed this long, so it must be too short to notice.
        const GAP: Duration = Duration::from_millis(15);
        /// A long paste comes in parts, and its tail must not act as keys.
        const GAP_IN_A_PASTE: Duration = Duration::from_millis(40);
        let (mut keys, mut next) = (Vec::new(), Some(first));
        while let Some(event) = next {
            match event {
                Event::Key(key) => keys.extend(self.presses.take_in(key)),
                other => return [console::as_events(keys), vec![other]].concat(),
            }
            next = event_within(if keys.len() > 8 { GAP_IN_A_PASTE } else { GAP });
        }
        console::as_events(keys)
    }

    /// Sends `first` on, unless it is part of the terminal's answer about images.
    fn pass_on(&mut self, first: Event) {
        let mut next = Some(first);
        while let Some(event) = next.take() {
            match event {
                Event::Key(key) if self.has_asked.load(Relaxed) => {
                    match self.answers.sift(key, Instant::now()) {
                        Sifted::Keys(keys) => {
                            keys.into_iter().for_each(|key| self.send(Event::Key(key)))
                        }
                        Sifted::Answer(answer) => {
                            self.has_heard = true;
                            self.sender.send(Incoming::Answer(answer)).ok();
                        }
                    }
                }
                other => self.send(other),
            }
            if self.answers.is_holding() {
                next = event_within(if self.has_heard {
                    GAP_IN_AN_ANSWER
                } else {
                    GAP_IN_A_DUE_ANSWER
                });
            }
        }
        self.answers.release().into_iter().for_each(|key| self.send(Event::Key(key)));
    }

    fn send(&self, event: Event) {
        incoming_for(event).and_then(|incoming| self.sender.send(incoming).ok());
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
        // On Unix its signal tells of that, since crossterm blocks after a key that it does not know.
        Event::Resize(..) => cfg!(windows).then_some(Incoming::Repaint),
        Event::Key(key) => match interruption(key) {
            Some(Interruption::Quit) => Some(Incoming::Quit),
            Some(Interruption::Repaint) => Some(Incoming::Repaint),
            #[cfg(unix)]
            Some(Interruption::Suspend) => Some(Incoming::Suspend(SuspendScope::ProcessGroup)),
            _ => Some(Incoming::Event(event)),
        },
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        _ => Some(Incoming::Event(event)),
    }
}
