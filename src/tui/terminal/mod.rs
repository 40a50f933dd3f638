//! The terminal: taking it over, listening to it, drawing on it, and giving it back.

mod input;
#[cfg(unix)]
mod signals;

use std::cell::Cell;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use super::canvas::Overlay;
use super::look::ColourDepth;

pub use input::{Incoming, KeyReader};
#[cfg(unix)]
pub use signals::SignalWatch;

pub struct Terminal {
    /// Never dropped: ratatui's `Drop` prints, which aborts if the terminal has closed.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<FrameWriter>>>,
    /// Shared with the panic hook.
    is_taken: Arc<AtomicBool>,
    uses_basic_codes: Rc<Cell<bool>>,
    has_mouse: bool,
}

/// Ignores errors: the terminal may be gone, and each step is worth trying whatever came before.
fn restore(is_taken: &AtomicBool) {
    if is_taken.swap(false, Relaxed) {
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn restore_on_panic(is_taken: Arc<AtomicBool>) {
    let report = panic::take_hook();
    let owner = thread::current().id();
    panic::set_hook(Box::new(move |panic| {
        // A job's panic is reported on screen, and play goes on.
        if thread::current().id() == owner || !is_taken.load(Relaxed) {
            restore(&is_taken);
            report(panic);
        }
    }));
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        let uses_basic_codes = Rc::new(Cell::new(false));
        let writer = FrameWriter { frame: Vec::new(), uses_basic_codes: uses_basic_codes.clone() };
        let backend = CrosstermBackend::new(writer);
        let mut terminal = Terminal {
            screen: ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            is_taken: Arc::default(),
            uses_basic_codes,
            has_mouse: false,
        };
        restore_on_panic(terminal.is_taken.clone());
        terminal.take_over()?;
        Ok(terminal)
    }

    /// Enters raw mode and the alternate screen: at the start, and again after a suspension.
    pub fn take_over(&mut self) -> io::Result<()> {
        restore(&self.is_taken);
        self.is_taken.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older Windows consoles have no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        self.has_mouse = false;
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    /// Returns once the program is continued.
    #[cfg(unix)]
    pub fn suspend(&mut self, scope: input::SuspendScope) -> io::Result<()> {
        restore(&self.is_taken);
        signals::stop(scope);
        self.take_over()
    }

    pub fn set_colours(&mut self, depth: ColourDepth) {
        self.uses_basic_codes.set(depth == ColourDepth::Basic);
        // The look has allowed for NO_COLOR already, and the settings may overrule it.
        style::force_color_output(depth != ColourDepth::None);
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
        let mut overlay = Overlay::default();
        self.screen.draw(|frame| {
            overlay = draw(frame.buffer_mut());
            if let Some(at) = overlay.focus.filter(|_| overlay.is_caret) {
                frame.set_cursor_position(at);
            }
        })?;
        if let Some(at) = overlay.focus {
            self.screen.set_cursor_position(at)?;
        }
        Ok(overlay)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore(&self.is_taken);
    }
}

const ESCAPE: &str = "\x1b";

/// Buffers each frame and sends it in one write, so that it does not tear.
struct FrameWriter {
    frame: Vec<u8>,
    /// Whether colours must be written in the codes that 16-colour terminals know.
    uses_basic_codes: Rc<Cell<bool>>,
}

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.uses_basic_codes.get() {
            frame = with_basic_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

/// crossterm writes even the sixteen basic colours as `38;5;n`, which needs a 256-colour terminal.
fn with_basic_codes(frame: &str) -> String {
    let rewritten = |piece: &str| rewrite_style(piece).unwrap_or_else(|| piece.to_owned());
    frame.split(ESCAPE).map(rewritten).collect::<Vec<_>>().join(ESCAPE)
}

/// `None` unless `piece`, which follows an escape, is an SGR (set style) sequence.
fn rewrite_style(piece: &str) -> Option<String> {
    let (parameters, text) = piece.strip_prefix('[')?.split_once('m')?;
    let numbers: Vec<u8> =
        parameters.split(';').map(str::parse::<u8>).collect::<Result<_, _>>().ok()?;
    let mut codes = Vec::new();
    let mut rest = &numbers[..];
    while let [first, others @ ..] = rest {
        if let (38 | 48, [5, colour @ 0..16, after_colour @ ..]) = (first, others) {
            // Foreground codes start at 30 and background codes at 40; the bright ones are 60
            // higher.
            let brightness = if *colour >= 8 { 60 } else { 0 };
            codes.push((first - 8 + brightness + colour % 8).to_string());
            rest = after_colour;
        } else {
            codes.push(first.to_string());
            rest = others;
        }
    }
    Some(format!("[{}m{text}", codes.join(";")))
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
            let _terminal = super::Terminal::open().unwrap();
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
