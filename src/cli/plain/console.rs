//! Lines in, and lines out.

use std::io::{self, BufRead, BufReader, Stdin, Write};

use anyhow::Result;

use crate::engine::text::{printable, sanitized};

pub struct Console {
    input: BufReader<Stdin>,
    is_ascii: bool,
}

impl Console {
    pub fn new(is_ascii: bool) -> Console {
        Console { input: BufReader::new(io::stdin()), is_ascii }
    }

    pub fn say(&mut self, text: impl AsRef<str>) -> Result<()> {
        let mut line = printable(text.as_ref());
        if self.is_ascii {
            line = line.replace('▲', "Triangle").replace('■', "Square");
            line = line.replace(|letter: char| !letter.is_ascii(), "?");
        }
        self.draw(&line)
    }

    /// A line that may not be ours, whose spaces matter.
    pub fn quote(&mut self, line: &str) -> Result<()> {
        let mut line = sanitized(line);
        if self.is_ascii {
            line = line
                .replace('▲', "T")
                .replace('■', "S")
                .replace(|letter: char| !letter.is_ascii(), "?");
        }
        self.draw(&line)
    }

    pub fn hears_yes(&mut self) -> Result<bool> {
        Ok(matches!(self.ask()?.as_deref(), Some("yes" | "y")))
    }

    /// A line of our own, whose spaces matter.
    pub fn draw(&mut self, line: &str) -> Result<()> {
        Ok(writeln!(io::stdout(), "{line}")?)
    }

    /// Whether `ask` has a line to give without waiting.
    pub fn has_line_ready(&self) -> bool {
        self.input.buffer().trim_ascii_start().contains(&b'\n')
    }

    /// The next line that is not blank, in lower case. `None` at `quit` or the end of input.
    pub fn ask(&mut self) -> Result<Option<String>> {
        loop {
            let mut bytes = Vec::new();
            if self.input.read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            let line = String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_lowercase();
            match line.as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(None),
                _ => return Ok(Some(line)),
            }
        }
    }
}
