//! Line-by-line play with no escape codes, for screen readers and pipes.

mod browse;
mod game;

use std::io::{BufRead, Write};

use anyhow::Result;

use crate::legacy::engine::errors::listed;
use crate::legacy::engine::text::printable;
use crate::legacy::engine::{GameKind, Position, Shape, Side, checkers};
use crate::legacy::store::games::Shelf;

pub struct Console<I, O> {
    input: I,
    output: O,
    is_ascii: bool,
    shelf: Shelf,
}

impl<I: BufRead, O: Write> Console<I, O> {
    pub fn new(input: I, output: O, is_ascii: bool, shelf: Shelf) -> Self {
        Console { input, output, is_ascii, shelf }
    }

    fn say(&mut self, text: impl AsRef<str>) -> Result<()> {
        let mut line = printable(text.as_ref());
        if self.is_ascii {
            line = line
                .replace('▲', "Triangle")
                .replace('■', "Square")
                .replace(|letter: char| !letter.is_ascii(), "?");
        }
        writeln!(self.output, "{line}")?;
        Ok(self.output.flush()?)
    }

    /// The next line that is not blank, in lower case. `None` at `quit` or the end of input.
    fn ask(&mut self) -> Result<Option<String>> {
        loop {
            let mut bytes = Vec::new();
            let is_over = self.input.read_until(b'\n', &mut bytes)? == 0;
            let line = String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_lowercase();
            if is_over || ["quit", "q", "exit"].contains(&line.as_str()) {
                return Ok(None);
            } else if !line.is_empty() {
                return Ok(Some(line));
            }
        }
    }

    pub fn choose_game(&mut self) -> Result<Option<GameKind>> {
        for (kind, number) in GameKind::ALL.into_iter().zip(1..) {
            self.say(format!("{number}. {}: {}.", kind.title(), kind.tagline()))?;
        }
        self.say("Type the number or the name of a game.")?;
        while let Some(line) = self.ask()? {
            let numbered = line
                .parse::<usize>()
                .ok()
                .and_then(|number| GameKind::ALL.get(number.wrapping_sub(1)).copied());
            match numbered.map_or_else(|| line.parse(), Ok) {
                Ok(kind) => return Ok(Some(kind)),
                Err(error) => self.say(format!("Not a game: {error}."))?,
            }
        }
        Ok(None)
    }

    /// In words first, then as a diagram and as text to copy.
    fn show_board(&mut self, position: &Position) -> Result<()> {
        let squares = position.squares();
        for side in Side::BOTH {
            let group = |king, noun: &str| {
                let numbers: Vec<usize> = (1..)
                    .zip(&squares)
                    .filter(|(_, piece)| {
                        piece.is_some_and(|piece| (piece.side, piece.king) == (side, king))
                    })
                    .map(|(number, _)| number)
                    .collect();
                (!numbers.is_empty()).then(|| format!("{noun}on {}", listed(&numbers, "and")))
            };
            let groups: Vec<String> =
                [group(false, ""), group(true, "kings ")].into_iter().flatten().collect();
            let whereabouts =
                if groups.is_empty() { "no pieces".to_owned() } else { groups.join("; ") };
            self.say(format!("{}: {whereabouts}.", position.kind().side_name(side)))?;
        }
        if position.shape() == Shape::Checkerboard {
            for row in 0..8 {
                let cell = |column| match checkers::squares::square_at(row, column)
                    .map(|square| (square, squares[usize::from(square)]))
                {
                    None => "   ".to_owned(),
                    Some((square, None)) => format!("{:>3}", square + 1),
                    Some((_, Some(piece))) => format!(
                        "{:>3}",
                        [["d", "D"], ["l", "L"]][piece.side.index()][usize::from(piece.king)]
                    ),
                };
                writeln!(self.output, "{}", (0..8).map(cell).collect::<String>().trim_end())?;
            }
        }
        self.say(format!("Position: {position}"))
    }
}
