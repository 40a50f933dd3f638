//! Checkers positions as PDN FEN: `W:W18,K30:B1,K5`.

use std::fmt;
use std::str::FromStr;

use super::Checkers;
use super::squares::{SQUARES, square_at, squares_in};
use crate::legacy::engine::errors::PositionError;
use crate::legacy::engine::rules::{Piece, Side, Square};
use crate::legacy::engine::text::excerpt;

const LETTERS: [char; 2] = ['B', 'W'];

fn side_of(letter: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| LETTERS[side.index()] == letter)
}

fn read_square(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [file @ b'A'..=b'H', rank @ b'1'..=b'8'] => {
            square_at((b'8' - rank).into(), (file - b'A').into())
        }
        _ => text
            .parse::<u8>()
            .ok()
            .filter(|number| (1..=SQUARES).contains(number))
            .map(|number| number - 1),
    }
}

/// The side to move and the pieces that `text` lists, before any rule set has judged them.
fn read_fen(text: &str) -> Result<(Side, Vec<(Square, Piece)>), PositionError> {
    let tidy: String = text
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(|letter| if ('‐'..='―').contains(&letter) { '-' } else { letter.to_ascii_uppercase() })
        .collect();
    let fields: Vec<&str> = tidy.trim_end_matches('.').split(':').collect();
    // Some programs append the move counters, as in `:H0:F1`.
    let is_counter = |field: &&str| {
        field.strip_prefix(['H', 'F']).is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    let [side, first, second, ref counters @ ..] = fields[..] else {
        return Err(PositionError::FenShape);
    };
    let same_colour = !first.is_empty() && first.chars().next() == second.chars().next();
    if same_colour || !counters.iter().all(is_counter) {
        return Err(PositionError::FenShape);
    }
    let side =
        side.parse().ok().and_then(side_of).ok_or_else(|| PositionError::FenSide(excerpt(side)))?;

    let mut pieces: Vec<(Square, Piece)> = Vec::new();
    for list in [first, second].into_iter().filter(|list| !list.is_empty()) {
        let owner = list.chars().next().and_then(side_of).ok_or(PositionError::FenShape)?;
        for item in list[1..].split(',').filter(|item| !item.is_empty()) {
            let range = item.strip_prefix('K').unwrap_or(item);
            let (low, high) = range.split_once('-').unwrap_or((range, range));
            let (low, high) = read_square(low)
                .zip(read_square(high))
                .filter(|(low, high)| low <= high)
                .ok_or_else(|| PositionError::FenSquare(excerpt(item)))?;
            for square in low..=high {
                if pieces.iter().any(|&(taken, _)| taken == square) {
                    return Err(PositionError::Twice(square + 1));
                }
                pieces.push((square, Piece { side: owner, king: item.starts_with('K') }));
            }
        }
    }
    Ok((side, pieces))
}

impl<const AMERICAN: bool> FromStr for Checkers<AMERICAN> {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let (side, pieces) = read_fen(text)?;
        Checkers::new(side, pieces)
    }
}

impl<const AMERICAN: bool> fmt::Display for Checkers<AMERICAN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |side| {
            let name = |square: Square| {
                let king = self.piece(square).is_some_and(|piece| piece.king);
                format!("{}{}", if king { "K" } else { "" }, square + 1)
            };
            squares_in(self.pieces(side)).map(name).collect::<Vec<_>>().join(",")
        };
        write!(f, "{}:W{}:B{}", LETTERS[self.side.index()], list(Side::Second), list(Side::First))
    }
}
