//! Unix signals, and the terminal closing.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::events::Message;

pub fn watch(sender: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT])?;
    let (on_signal, on_close) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            on_signal.send(match signal {
                SIGTSTP => Message::Suspend { by_key: false },
                SIGCONT => Message::Resume,
                _ => Message::Kill(signal),
            })
        })
    });
    // Not every process is sent SIGHUP when its terminal closes, and crossterm would then spin.
    thread::spawn(move || {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            on_close.send(Message::Quit).ok();
        }
    });
    Ok(())
}

/// Returns once the process is continued.
pub fn stop(whole_job: bool) {
    if !whole_job || process::kill_current_process_group(Signal::STOP).is_err() {
        signal_hook::low_level::raise(SIGSTOP).ok();
    }
}
