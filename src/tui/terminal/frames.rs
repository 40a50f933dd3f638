//! Writes whole frames.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

const ESCAPE: &str = "\x1b";

/// Sends each frame in one write, so that it does not tear.
pub struct FrameWriter {
    frame: Vec<u8>,
    /// Whether colours must be written in the codes that 16-colour terminals know.
    uses_basic_codes: Rc<Cell<bool>>,
}

impl FrameWriter {
    pub fn new(uses_basic_codes: Rc<Cell<bool>>) -> FrameWriter {
        FrameWriter { frame: Vec::new(), uses_basic_codes }
    }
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

/// `None` unless `piece`, which follows an escape, sets the style.
fn rewrite_style(piece: &str) -> Option<String> {
    let (parameters, text) = piece.strip_prefix('[')?.split_once('m')?;
    let numbers: Vec<u8> =
        parameters.split(';').map(str::parse::<u8>).collect::<Result<_, _>>().ok()?;
    let mut codes = Vec::new();
    let mut rest = &numbers[..];
    while let [first, others @ ..] = rest {
        if let (38 | 48, [5, colour @ 0..16, after_colour @ ..]) = (first, others) {
            // The ink's codes start at 30 and the ground's at 40; their bright ones are 60 further on.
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
