//! The Hub protocol's words, positions and moves, as pydraughts speaks them for `english`.

use anyhow::{Context, Result, bail};

use crate::legacy::engine::text::excerpt;
use crate::legacy::engine::{GameKind, Move, Piece, Position, Side};

/// `command key=value key="two words" flag`.
pub struct Message<'a> {
    pub command: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    pub fn read(line: &'a str) -> Message<'a> {
        let word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (command, mut rest) = word(line.trim());
        let mut pairs = Vec::new();
        while !rest.trim_start().is_empty() {
            rest = rest.trim_start();
            let (key, after) = rest.split_at(
                rest.find(|letter: char| letter == '=' || letter.is_whitespace())
                    .unwrap_or(rest.len()),
            );
            let (value, after) = match after.strip_prefix('=') {
                Some(value) if let Some(quoted) = value.strip_prefix('"') => {
                    quoted.split_once('"').unwrap_or((quoted, ""))
                }
                Some(value) => word(value),
                None => ("", after),
            };
            pairs.push((key, value));
            rest = after;
        }
        Message { command, pairs }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|&&(known, _)| known == key).map(|&(_, value)| value)
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.get(key)
            .map(|value| {
                value.parse().ok().with_context(|| format!("{key} cannot be {}", excerpt(value)))
            })
            .transpose()
    }
}

/// Hub's White is our Dark, and its board is turned half a circle.
const LETTERS: [(char, Option<Piece>); 5] = [
    ('e', None),
    ('w', Some(Piece { side: Side::First, king: false })),
    ('W', Some(Piece { side: Side::First, king: true })),
    ('b', Some(Piece { side: Side::Second, king: false })),
    ('B', Some(Piece { side: Side::Second, king: true })),
];

pub fn read_position(text: &str) -> Result<Position> {
    let piece =
        |letter| LETTERS.iter().find(|&&(known, _)| known == letter).map(|&(_, piece)| piece);
    match text.chars().rev().map(piece).collect::<Option<Vec<_>>>().as_deref() {
        Some([squares @ .., Some(mover)]) if squares.len() == 32 => {
            Ok(Position::from_squares(GameKind::American, mover.side, squares)?)
        }
        _ => bail!("a position is W or B and 32 squares, each e, w, W, b or B"),
    }
}

#[cfg(feature = "lab")]
pub fn write_position(position: &Position) -> String {
    let mover = Some(Piece { side: position.side(), king: true });
    let letter =
        |piece| LETTERS.iter().find(|&&(_, known)| known == piece).map(|&(letter, _)| letter);
    [mover].into_iter().chain(position.squares().into_iter().rev()).filter_map(letter).collect()
}

/// A capture is its origin, its destination, then the captured squares in any order.
pub fn read_move(position: &Position, text: &str) -> Result<Move> {
    let numbers: Option<Vec<u8>> =
        text.split(['-', 'x']).map(|number| number.parse::<u8>().ok()?.checked_sub(1)).collect();
    if let Some([origin, destination, captured @ ..]) = numbers.as_deref() {
        let fits = |legal: &Move| {
            let jumped = position.jumped(legal.squares());
            let takes_them = jumped.len() == captured.len()
                && jumped.iter().all(|square| captured.contains(square));
            (legal.origin(), legal.destination()) == (*origin, *destination) && takes_them
        };
        if let Some(legal) = position.moves().into_iter().find(fits) {
            return Ok(legal);
        }
    }
    position.read_move(text).with_context(|| format!("illegal move {}", excerpt(text)))
}

pub fn write_move(position: &Position, legal: Move) -> String {
    let squares =
        [legal.origin(), legal.destination()].into_iter().chain(position.jumped(legal.squares()));
    squares
        .map(|square| (square + 1).to_string())
        .collect::<Vec<_>>()
        .join(if legal.captures() > 0 { "x" } else { "-" })
}
