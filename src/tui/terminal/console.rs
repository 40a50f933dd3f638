//! The Windows console's control events: its window closing, and Ctrl-Break.

use std::io;
use std::sync::mpsc::Sender;

use parking_lot::{Condvar, Mutex};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

use super::input::Incoming;

/// A handler is given no context, so it finds the event loop here.
static EVENT_LOOP: Mutex<Option<Sender<Incoming>>> = Mutex::new(None);
static HAS_ENDED: Condvar = Condvar::new();

/// Windows ends the program as soon as this returns, so it waits until all has been saved.
extern "system" fn on_event(_: u32) -> BOOL {
    let mut event_loop = EVENT_LOOP.lock();
    let is_handled = event_loop.as_ref().is_some_and(|sender| sender.send(Incoming::Quit).is_ok());
    HAS_ENDED.wait_while(&mut event_loop, |event_loop| event_loop.is_some());
    is_handled.into()
}

#[expect(
    unsafe_code,
    reason = "no safe wrapper lets a handler hold back the closing of the console"
)]
fn set_handler(is_wanted: bool) -> io::Result<()> {
    // SAFETY: the handler is a plain function of the right type, which touches only statics.
    let has_worked = unsafe { SetConsoleCtrlHandler(Some(on_event), is_wanted.into()) } != 0;
    if has_worked { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Turns each event into a request to quit, until it is dropped.
pub struct SignalWatch;

impl SignalWatch {
    pub fn start(sender: &Sender<Incoming>) -> io::Result<SignalWatch> {
        *EVENT_LOOP.lock() = Some(sender.clone());
        set_handler(true).map(|()| SignalWatch)
    }
}

impl Drop for SignalWatch {
    fn drop(&mut self) {
        *EVENT_LOOP.lock() = None;
        HAS_ENDED.notify_all();
        set_handler(false).ok();
    }
}

#[cfg(test)]
mod tests {
    use windows_sys::Win32::System::Console::CTRL_CLOSE_EVENT;

    use super::*;

    #[test]
    fn a_closing_console_is_held_back_until_the_program_has_finished() {
        let (sender, inbox) = std::sync::mpsc::channel();
        let watch = SignalWatch::start(&sender).unwrap();
        let closing = std::thread::spawn(|| on_event(CTRL_CLOSE_EVENT));
        assert!(matches!(inbox.recv(), Ok(Incoming::Quit)));
        std::thread::sleep(std::time::Duration::from_millis(50));
        assert!(!closing.is_finished());
        drop(watch);
        assert_eq!(closing.join().unwrap(), 1);
    }
}
