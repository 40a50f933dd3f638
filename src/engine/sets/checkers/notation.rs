//! Checkers positions as PDN FEN: `W:W18,K30:B1,K5`.

use std::fmt;

use super::bitboard::squares_in;
use super::board::{Checkers, PositionError, Variant};
use crate::engine::board::{Piece, Shape, Side, Square, grid};
use crate::engine::text::excerpt;

fn letter_of(side: Side) -> char {
    match side {
        Side::First => 'B',
        Side::Second => 'W',
    }
}

fn side_of(letter: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| letter_of(side) == letter)
}

/// `text` in capitals, without spaces, and with plain dashes.
fn tidied(text: &str) -> String {
    let letters = text.chars().filter(|letter| !letter.is_whitespace());
    letters
        .map(|letter| if matches!(letter, '‐'..='―') { '-' } else { letter.to_ascii_uppercase() })
        .collect()
}

fn read_square(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [file, rank] if grid::is_algebraic(file, rank) => grid::algebraic_square(file, rank),
        _ => text.parse().ok().filter(|&square| Shape::Checkerboard.contains(square)),
    }
}

/// Some programs append the move counters, as in `:H0:F1`.
fn is_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).is_some_and(|number| number.parse::<u32>().is_ok())
}

/// One side's pieces: `W18,K29-31`.
fn read_list(list: &str) -> Result<Vec<(Square, Piece)>, PositionError> {
    let Some(letter) = list.chars().next() else { return Ok(Vec::new()) };
    let side = side_of(letter).ok_or(PositionError::Notation)?;
    let mut pieces = Vec::new();
    for item in list[1..].split(',').filter(|item| !item.is_empty()) {
        let (range, piece) = match item.strip_prefix('K') {
            Some(range) => (range, Piece::king(side)),
            None => (item, Piece::man(side)),
        };
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        match (read_square(low), read_square(high)) {
            (Some(low), Some(high)) if low <= high => {
                pieces.extend((low.index()..=high.index()).map(|index| (Square::at(index), piece)));
            }
            _ => return Err(PositionError::Square(excerpt(item))),
        }
        // Some square is listed twice by now, which `Checkers::new` will name.
        if pieces.len() > grid::SQUARES {
            break;
        }
    }
    Ok(pieces)
}

pub fn parse<V: Variant>(text: &str) -> Result<Checkers<V>, PositionError> {
    let text = tidied(text);
    let fields: Vec<&str> = text.trim_end_matches('.').split(':').collect();
    let counters = fields.iter().rev().take_while(|field| is_counter(field)).count();
    let (mover, first, second) = match fields[..fields.len() - counters] {
        [mover, first, second] => (mover, first, second),
        [mover, only] if only.starts_with(['B', 'W']) => (mover, only, ""),
        _ => return Err(PositionError::Notation),
    };
    let is_one_colour_twice = !first.is_empty() && first.chars().next() == second.chars().next();
    if is_one_colour_twice {
        return Err(PositionError::Notation);
    }
    let Some(side) = mover.parse().ok().and_then(side_of) else {
        return Err(PositionError::Side(excerpt(mover)));
    };
    Checkers::new(side, [read_list(first)?, read_list(second)?].concat())
}

impl<V: Variant> fmt::Display for Checkers<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", letter_of(self.side))?;
        for side in [Side::Second, Side::First] {
            let name = |square| {
                if self.has_king_on(square) { format!("K{square}") } else { square.to_string() }
            };
            let names: Vec<String> = squares_in(self.pieces(side)).map(name).collect();
            write!(f, ":{}{}", letter_of(side), names.join(","))?;
        }
        Ok(())
    }
}
