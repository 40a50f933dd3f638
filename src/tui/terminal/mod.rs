//! The terminal: taking it over, listening to it, drawing on it, and giving it back.

mod cells;
#[cfg(windows)]
mod console;
mod graphics;
mod input;
mod probe;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::canvas::Overlay;
use graphics::{Graphics, Held};
use probe::Support;

#[cfg(windows)]
pub use console::SignalWatch;
pub use input::{Incoming, KeyReader};
#[cfg(unix)]
pub use signals::SignalWatch;

pub struct Terminal {
    /// The frame on show.
    shown: Buffer,
    /// What is to be sent with the next frame, before its cells.
    pending: String,
    /// Shared with the panic hook.
    is_taken: Arc<AtomicBool>,
    has_mouse: bool,
    support: Support,
    /// Shared with the thread that reads keys.
    pub has_asked: Arc<AtomicBool>,
    graphics: Graphics,
    /// In pixels, if the terminal tells.
    cell: Option<Size>,
    /// Whether the next frame must be drawn from nothing.
    is_stale: bool,
}

/// Between these, a terminal that knows synchronized output keeps its last frame on show.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
const CLEAR: &str = "\x1b[2J";
const SHOW_CURSOR: &str = "\x1b[?25h";
const HIDE_CURSOR: &str = "\x1b[?25l";

/// How wide a line of standard output may be.
pub fn columns() -> usize {
    const IN_A_FILE: u16 = 200;
    let size = io::stdout().is_terminal().then(terminal::size).and_then(Result::ok);
    size.map_or(IN_A_FILE, |(columns, _)| columns).into()
}

/// Ignores errors: the terminal may be gone, and each step is worth trying whatever came before.
fn restore(is_taken: &AtomicBool, images: &Held) {
    if is_taken.swap(false, Relaxed) {
        execute!(io::stdout(), style::Print(images.release())).ok();
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn restore_on_panic(is_taken: Arc<AtomicBool>, images: Held) {
    let report = panic::take_hook();
    let owner = thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        // A job's panic is reported on screen, and play goes on.
        if thread::current().id() == owner || !is_taken.load(Relaxed) {
            restore(&is_taken, &images);
            report(panic);
        }
    }));
}

impl Terminal {
    /// Unless it `may_show_images`, the terminal is sent nothing about them.
    pub fn open(may_show_images: bool) -> io::Result<Terminal> {
        let mut terminal = Terminal {
            shown: Buffer::default(),
            pending: String::new(),
            is_taken: Arc::default(),
            has_mouse: false,
            support: if may_show_images { Support::Unasked } else { Support::No },
            has_asked: Arc::default(),
            graphics: Graphics::default(),
            cell: None,
            is_stale: true,
        };
        restore_on_panic(terminal.is_taken.clone(), terminal.graphics.held.clone());
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Enters raw mode and the alternate screen: at the start, and again after a suspension.
    pub fn take_over(&mut self) -> io::Result<()> {
        self.give_back();
        self.is_taken.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older Windows consoles have no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        self.has_mouse = false;
        self.repaint();
        Ok(())
    }

    fn give_back(&mut self) {
        thread::sleep(self.support.grace());
        restore(&self.is_taken, &self.graphics.held);
    }

    /// Makes the next frame a whole one. A terminal may move or drop images as its window changes.
    pub fn repaint(&mut self) {
        self.is_stale = true;
    }

    /// Takes in the terminal's answer. After any error it is shown no more images.
    pub fn hear(&mut self, answer: &str) {
        self.is_stale |= self.support == Support::Confirmed;
        self.support = self.support.after(answer);
    }

    /// Says whether the next frame can have sprites. It asks once they are wanted, and never waits.
    pub fn offer_sprites(&mut self, are_wanted: bool) -> bool {
        let cell = (self.support != Support::No).then(probe::cell_size).flatten();
        self.is_stale |= std::mem::replace(&mut self.cell, cell) != cell;
        if are_wanted && cell.is_some() && self.support == Support::Unasked {
            // Some terminals print a query that they do not know, so a whole frame goes over it.
            self.has_asked.store(true, Relaxed);
            self.pending = cells::move_to(0, 0) + &graphics::query();
            (self.support, self.is_stale) = (Support::Asked(Instant::now()), true);
        }
        are_wanted && cell.is_some() && self.support == Support::Confirmed
    }

    /// Sends one image that a move would need. False if there is none to send.
    pub fn send_ahead(&mut self) -> bool {
        let commands = self.graphics.send_ahead();
        commands.is_some_and(|commands| execute!(io::stdout(), style::Print(commands)).is_ok())
    }

    /// Returns once the program is continued.
    #[cfg(unix)]
    pub fn suspend(&mut self, scope: input::SuspendScope) -> io::Result<()> {
        self.give_back();
        signals::stop(scope);
        self.take_over()
    }

    pub fn set_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, is_wanted), is_wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Sets the clipboard by OSC 52, which not every terminal allows.
    pub fn copy(&mut self, text: String) {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)).ok();
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer) -> Overlay) -> io::Result<Overlay> {
        let (columns, rows) = terminal::size()?;
        let mut next = Buffer::empty(Rect::new(0, 0, columns, rows));
        let overlay = draw(&mut next);
        let mut frame = BEGIN_FRAME.to_owned() + &std::mem::take(&mut self.pending);
        if std::mem::take(&mut self.is_stale) || next.area != self.shown.area {
            frame += &self.graphics.reset(self.cell.unwrap_or_default());
            frame += CLEAR;
            self.shown = Buffer::empty(next.area);
        }
        cells::write_changes(&mut frame, &self.shown, &next).map_err(io::Error::other)?;
        self.shown = next;
        frame += &self.graphics.show(&overlay.sprites);
        frame.extend(overlay.focus.map(|at| cells::move_to(at.x, at.y)));
        frame.extend([END_FRAME, if overlay.is_caret { SHOW_CURSOR } else { HIDE_CURSOR }]);
        execute!(io::stdout(), style::Print(frame))?;
        Ok(overlay)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const CHILD: &str = "OVERLEAP_PANICKING_CHILD";

    /// Runs itself again in a pseudo-terminal, where it takes the terminal over and panics.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os(CHILD).is_some() {
            let _terminal = super::Terminal::open(false).unwrap();
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["tui::terminal::tests::a_panic_restores_the_terminal", "--nocapture"]);
        command.env(CHILD, "1");
        let before = pair.master.get_termios();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        pair.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
        let output = String::from_utf8_lossy(&output);
        let order =
            ["\x1b[?1049h", "\x1b[?1049l", "on purpose"].map(|text| output.find(text).unwrap());
        assert!(order.is_sorted() && !child.wait().unwrap().success());
        assert_eq!(pair.master.get_termios(), before);
    }
}
