//! A program running in a pseudo-terminal, and what a terminal would show of it.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::{Home, PROGRAM};

/// In pixels.
const USUAL_CELL: (u16, u16) = (9, 18);

pub struct Seen {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
    /// The text of the last whole frame. A frame can arrive in several reads.
    frame: String,
}

impl Seen {
    fn text(&self) -> String {
        self.parser.screen().rows(0, 300).collect::<Vec<_>>().join("\n")
    }

    fn take_in(&mut self, bytes: &[u8]) {
        for part in bytes.split_inclusive(|byte| b"lh".contains(byte)) {
            self.parser.process(part);
            self.bytes.extend(part);
            // Each frame ends by hiding or showing the cursor.
            if self.bytes.ends_with(b"\x1b[?25l") || self.bytes.ends_with(b"\x1b[?25h") {
                self.frame = self.text();
            }
        }
    }
}

pub struct Terminal {
    pub seen: Arc<Mutex<Seen>>,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    input: Box<dyn Write + Send>,
    /// The line settings before the program started.
    cooked: String,
}

fn size(cols: u16, rows: u16, (width, height): (u16, u16)) -> PtySize {
    PtySize { rows, cols, pixel_width: cols * width, pixel_height: rows * height }
}

/// Waits for `condition`, for long enough that a busy machine cannot matter.
pub fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !condition() {
        if started.elapsed() > Duration::from_secs(30) {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

pub fn command(home: &Home, args: &str, variables: &[(&str, &str)]) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(args.split_whitespace());
    in_home(command, home, variables)
}

pub fn in_home(
    mut command: CommandBuilder,
    home: &Home,
    variables: &[(&str, &str)],
) -> CommandBuilder {
    // The variables of the terminal that runs the tests would be taken for this one's.
    command.env_clear();
    for name in ["PATH", "OVERLEAP_PYTHON"] {
        std::env::var_os(name).into_iter().for_each(|value| command.env(name, value));
    }
    command.env("TERM", "xterm-256color");
    for (name, value) in home.variables() {
        command.env(name, value);
    }
    for (name, value) in variables {
        command.env(name, value);
    }
    command
}

impl Terminal {
    pub fn start(home: &Home, args: &str) -> Terminal {
        Terminal::spawn(command(home, args, &[]))
    }

    pub fn spawn(command: CommandBuilder) -> Terminal {
        let pair = native_pty_system().openpty(size(80, 24, USUAL_CELL)).unwrap();
        let parser = vt100::Parser::new(24, 80, 0);
        let seen = Arc::new(Mutex::new(Seen { parser, bytes: Vec::new(), frame: String::new() }));
        let mut reader = pair.master.try_clone_reader().unwrap();
        let shared = seen.clone();
        let cooked = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                shared.lock().unwrap().take_in(&buffer[..length]);
            }
        });
        let mut terminal = Terminal {
            seen,
            child,
            input: pair.master.take_writer().unwrap(),
            master: pair.master,
            cooked,
        };
        terminal.shows(" more");
        terminal
    }

    pub fn text(&self) -> String {
        let seen = self.seen.lock().unwrap();
        if seen.parser.screen().alternate_screen() { seen.frame.clone() } else { seen.text() }
    }

    pub fn output(&self) -> String {
        String::from_utf8_lossy(&self.seen.lock().unwrap().bytes).into_owned()
    }

    pub fn send(&mut self, keys: &str) -> &mut Terminal {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Chooses the command that has `word` from the screen's list.
    pub fn command(&mut self, word: &str) -> &mut Terminal {
        self.send("?").shows("type to narrow").send(&format!("{word}\r"))
    }

    /// Like `send`, but it waits for a frame, so that keys sent in a loop cannot pile up.
    pub fn press(&mut self, key: &str) -> &mut Terminal {
        let seen = self.seen.clone();
        let length = || seen.lock().unwrap().bytes.len();
        let before = length();
        self.send(key);
        assert!(eventually(|| length() > before), "no answer to {key:?}");
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Terminal {
        assert!(eventually(|| self.text().contains(text)), "no {text:?} in\n{}", self.text());
        self
    }

    /// Clicks the `nth` place where `text` shows.
    pub fn click(&mut self, text: &str, nth: usize) -> &mut Terminal {
        let screen = self.shows(text).text();
        let mut places = screen.lines().zip(1..).flat_map(|(line, row)| {
            line.match_indices(text).map(move |(at, _)| (line[..at].chars().count() + 1, row))
        });
        let (column, row) = places.nth(nth).unwrap();
        self.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Terminal {
        self.seen.lock().unwrap().parser.screen_mut().set_size(rows, cols);
        self.master.resize(size(cols, rows, USUAL_CELL)).unwrap();
        self
    }

    /// Changes the font, to cells of so many pixels.
    pub fn set_cell(&mut self, width: u16, height: u16) -> &mut Terminal {
        let PtySize { cols, rows, .. } = self.master.get_size().unwrap();
        self.master.resize(size(cols, rows, (width, height))).unwrap();
        self
    }

    pub fn is_stopped(&self) -> bool {
        let state = Command::new("ps").args(["-o", "stat=", "-p", &self.id()]).output().unwrap();
        state.stdout.contains(&b'T')
    }

    pub fn id(&self) -> String {
        self.child.process_id().unwrap().to_string()
    }

    pub fn signal(&mut self, name: &str) -> &mut Terminal {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.id())])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn exit(&mut self) -> ExitStatus {
        assert!(
            eventually(|| self.child.try_wait().unwrap().is_some()),
            "still running:\n{}",
            self.text()
        );
        self.child.wait().unwrap()
    }

    pub fn has_mouse(&self) -> bool {
        self.seen.lock().unwrap().parser.screen().mouse_protocol_mode()
            != vt100::MouseProtocolMode::None
    }

    /// Whether every mode that the program sets is as it was before.
    pub fn is_restored(&self) -> bool {
        let seen = self.seen.lock().unwrap();
        let screen = seen.parser.screen();
        let has_modes = screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !has_modes && format!("{:?}", self.master.get_termios().unwrap()) == self.cooked
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
