//! Line-by-line play with no escape codes, for screen readers and pipes.

mod browse;
mod game;

use std::io::{self, BufRead, BufReader, Stdin, Write};

use anyhow::Result;

use crate::engine::board::grid;
use crate::engine::text::{printable, sanitized};
use crate::engine::{GameKind, Piece, Position, Shape, Side};
use crate::words;

pub use browse::browse;
pub use game::play;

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

/// In words first, then as a diagram and as text to copy.
pub fn show(console: &mut Console, position: &Position) -> Result<()> {
    for side in Side::BOTH {
        console.say(words::moves::location(position, side))?;
    }
    if position.shape() == Shape::Checkerboard {
        for row in 0..grid::SIZE {
            let cells = (0..grid::SIZE).map(|column| format!("{:>3}", cell(position, row, column)));
            console.draw(cells.collect::<String>().trim_end())?;
        }
    }
    console.say(format!("Position: {position}"))
}

fn cell(position: &Position, row: usize, column: usize) -> String {
    let Some(square) = grid::square_at(row, column) else { return String::new() };
    match position.piece(square) {
        None => square.to_string(),
        Some(Piece { side, is_king }) => {
            let initial: String = words::side(position.kind(), side).chars().take(1).collect();
            if is_king { initial } else { initial.to_lowercase() }
        }
    }
}

/// `None` if the person quits instead.
pub fn choose_game(console: &mut Console) -> Result<Option<GameKind>> {
    let numbered = || GameKind::ALL.iter().copied().zip(1usize..);
    for (kind, number) in numbered() {
        console.say(format!(
            "{number}. {}: {}.",
            words::game(kind).title,
            words::game(kind).tagline
        ))?;
    }
    console.say("Type the number or the name of a game.")?;
    while let Some(line) = console.ask()? {
        if let Some((kind, _)) = numbered().find(|&(_, number)| line.parse() == Ok(number)) {
            return Ok(Some(kind));
        }
        match line.parse() {
            Ok(kind) => return Ok(Some(kind)),
            Err(error) => console.say(format!("Not a game: {}.", words::unknown_game(&error)))?,
        }
    }
    Ok(None)
}
