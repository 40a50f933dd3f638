//! Unix signals, and the terminal closing.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsFd;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::input::{Incoming, SuspendScope};

const ENDING_OR_STOPPING: [i32; 5] = [SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP];

/// A signal handler cannot be removed, and a program that embeds the library outlives the
/// interface. While this flag is set, the signals have their default effect.
static IS_UNWATCHED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_unwatched = Arc::default();
    for signal in ENDING_OR_STOPPING {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&is_unwatched)).ok();
    }
    is_unwatched
});

/// The threads that wait for signals and for a hang-up. They end when this is dropped.
pub struct SignalWatch {
    signals: Handle,
    /// Closing this pipe ends the thread that waits for a hang-up.
    shutdown: Option<PipeWriter>,
    threads: Vec<JoinHandle<()>>,
}

impl SignalWatch {
    pub fn start(sender: &Sender<Incoming>) -> io::Result<SignalWatch> {
        let mut signals = Signals::new(ENDING_OR_STOPPING.into_iter().chain([SIGCONT, SIGWINCH]))?;
        IS_UNWATCHED.store(false, Relaxed);
        let (shutdown_reader, shutdown) = io::pipe()?;
        let mut watch = SignalWatch {
            signals: signals.handle(),
            shutdown: Some(shutdown),
            threads: Vec::new(),
        };

        let on_signal = sender.clone();
        watch.threads.push(thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                on_signal.send(incoming_for(signal)).ok();
            }
        })?);
        // Not every process is sent SIGHUP when its terminal closes, and crossterm would then spin.
        let on_hang_up = sender.clone();
        watch.threads.push(thread::Builder::new().spawn(move || {
            if await_hang_up(io::stdin(), &shutdown_reader) {
                on_hang_up.send(Incoming::Quit).ok();
            }
        })?);
        Ok(watch)
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        IS_UNWATCHED.store(true, Relaxed);
        self.signals.close();
        self.shutdown = None;
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}

fn incoming_for(signal: i32) -> Incoming {
    match signal {
        SIGTSTP => Incoming::Suspend(SuspendScope::Process),
        SIGCONT => Incoming::Resume,
        SIGWINCH => Incoming::Repaint,
        _ => Incoming::Kill(signal),
    }
}

/// Blocks until the terminal hangs up. False if `shutdown_reader` closes first, or if the terminal
/// cannot be watched.
fn await_hang_up(terminal: impl AsFd, shutdown_reader: &PipeReader) -> bool {
    loop {
        // Linux reports a hang-up unasked. macOS watches a file only if some event is asked for, and
        // may then also return, with nothing to report, whenever a key arrives.
        let mut watched =
            [PollFd::new(&terminal, PollFlags::HUP), PollFd::new(shutdown_reader, PollFlags::IN)];
        if poll(&mut watched, None).is_err_and(|error| error != Errno::INTR) {
            return false;
        }
        let [terminal, shutdown_reader] = watched.map(|file| file.revents());
        if terminal.intersects(PollFlags::HUP | PollFlags::ERR) {
            return true;
        } else if terminal.contains(PollFlags::NVAL) || !shutdown_reader.is_empty() {
            return false;
        }
    }
}

/// Suspends the process, and returns once it is continued.
pub fn stop(scope: SuspendScope) {
    if scope == SuspendScope::Process || process::kill_current_process_group(Signal::STOP).is_err()
    {
        signal_hook::low_level::raise(SIGSTOP).ok();
    }
}
