//! Taking the terminal over, drawing on it, and giving it back on every kind of exit.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;

use super::app::App;
use super::look::Depth;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// Whether colours must be written in the codes that 16-colour terminals know.
static USES_BASIC_CODES: AtomicBool = AtomicBool::new(false);

/// Ignores errors: the terminal may be gone, and each step is worth trying whatever came before.
pub fn restore() {
    if IS_TAKEN.swap(false, Relaxed) {
        execute!(io::stdout(), DisableMouseCapture).ok();
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), style::ResetColor, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

pub struct Terminal {
    /// Its own drop prints, and aborts if the terminal has closed.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<FrameWriter>>>,
    has_mouse: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        let (report, owner) = (std::panic::take_hook(), std::thread::current().id());
        std::panic::set_hook(Box::new(move |panic| {
            // A job's panic is reported on screen, and play goes on.
            if std::thread::current().id() == owner {
                restore();
                report(panic);
            }
        }));
        let screen = ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(
            FrameWriter(Vec::new()),
        ))?);
        let mut terminal = Terminal { screen, has_mouse: false };
        terminal.take_over()?;
        Ok(terminal)
    }

    /// At the start, and again after a suspension.
    pub fn take_over(&mut self) -> io::Result<()> {
        restore();
        IS_TAKEN.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older Windows consoles have no such mode.
        execute!(io::stdout(), EnableBracketedPaste).ok();
        self.has_mouse = false;
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        let depth = app.cx.look.depth;
        USES_BASIC_CODES.store(depth == Depth::Basic, Relaxed);
        // The look has allowed for NO_COLOR already, and the settings may overrule it.
        style::force_color_output(depth != Depth::None);
        if self.has_mouse != app.cx.settings.mouse {
            self.has_mouse = app.cx.settings.mouse;
            if self.has_mouse {
                execute!(io::stdout(), EnableMouseCapture)
            } else {
                execute!(io::stdout(), DisableMouseCapture)
            }?;
        }
        if let Some(text) = app.cx.clipboard.take() {
            execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text)).ok();
        }
        let mut focus = None;
        self.screen.draw(|frame| {
            focus = app.draw(frame.buffer_mut());
            if let Some((at, true)) = focus {
                frame.set_cursor_position(at);
            }
        })?;
        focus.map_or(Ok(()), |(at, _)| self.screen.set_cursor_position(at))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Sends each frame in one write, so that it does not tear.
struct FrameWriter(Vec<u8>);

impl Write for FrameWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.0);
        if USES_BASIC_CODES.load(Relaxed) {
            frame = with_basic_codes(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

/// crossterm writes even the sixteen basic colours as `38;5;n`, which needs a 256-colour terminal.
fn with_basic_codes(frame: &str) -> String {
    let rewrite = |piece: &str| {
        let (parameters, text) = piece.strip_prefix('[')?.split_once('m')?;
        let numbers: Vec<u8> =
            parameters.split(';').map(str::parse::<u8>).collect::<Result<_, _>>().ok()?;
        let (mut rest, mut codes) = (&numbers[..], Vec::new());
        while let [first, others @ ..] = rest {
            let code;
            (code, rest) = match (first, others) {
                (38 | 48, [5, colour @ 0..16, others @ ..]) => {
                    (first - 8 + colour % 8 + colour / 8 * 60, others)
                }
                _ => (*first, others),
            };
            codes.push(code.to_string());
        }
        Some(format!("[{}m{text}", codes.join(";")))
    };
    frame
        .split('\x1b')
        .map(|piece| rewrite(piece).unwrap_or_else(|| piece.to_owned()))
        .collect::<Vec<_>>()
        .join("\x1b")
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
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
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
