//! The Hub protocol's messages, positions and moves, as pydraughts writes them for `english`.

use anyhow::{Context, Result};

use crate::engine::board::grid;
use crate::engine::text::excerpt;
use crate::engine::{GameKind, Move, Piece, Position, PositionError, Refusal, Side, Square};

/// Hub's name for `GAME`, the only variant that we play.
pub const VARIANT: &str = "english";
pub const GAME: GameKind = GameKind::STANDARD;

/// `command key=value key="two words" flag`.
pub struct Message<'a> {
    pub command: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

/// The text up to the first space, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The value that follows a key, and the rest.
fn split_value(text: &str) -> (&str, &str) {
    let Some(value) = text.strip_prefix('=') else { return ("", text) };
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => split_word(value),
    }
}

impl<'a> Message<'a> {
    pub fn read(line: &'a str) -> Message<'a> {
        let (command, rest) = split_word(line.trim());
        let mut rest = rest.trim_start();
        let mut pairs = Vec::new();
        while !rest.is_empty() {
            let key_end = rest.find(|letter: char| letter == '=' || letter.is_whitespace());
            let (key, after_key) = rest.split_at(key_end.unwrap_or(rest.len()));
            let (value, after_value) = split_value(after_key);
            pairs.push((key, value));
            rest = after_value.trim_start();
        }
        Message { command, pairs }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|&&(known, _)| known == key).map(|&(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn number<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>> {
        let Some(value) = self.get(key) else { return Ok(None) };
        value.parse().ok().map(Some).with_context(|| format!("{key} cannot be {}", excerpt(value)))
    }
}

/// Hub's White is our Dark, and its board is turned half a circle. The side to move is written as
/// its king.
const LETTERS: [(char, Option<Piece>); 5] = [
    ('e', None),
    ('w', Some(Piece::man(Side::First))),
    ('W', Some(Piece::king(Side::First))),
    ('b', Some(Piece::man(Side::Second))),
    ('B', Some(Piece::king(Side::Second))),
];

/// `None` unless `text` is a side's letter and 32 squares.
pub fn read_position(text: &str) -> Option<Result<Position, PositionError>> {
    let piece =
        |letter| LETTERS.iter().find(|&&(known, _)| known == letter).map(|&(_, piece)| piece);
    let backwards: Option<Vec<Option<Piece>>> = text.chars().rev().map(piece).collect();
    match backwards.as_deref() {
        Some([squares @ .., Some(mover)]) if squares.len() == grid::SQUARES => {
            Some(Position::from_squares(GAME, mover.side, squares))
        }
        _ => None,
    }
}

pub fn write_position(position: &Position) -> String {
    let mut pieces = position.squares();
    pieces.push(Some(Piece::king(position.side())));
    let letter =
        |&piece| LETTERS.iter().find(|&&(_, known)| known == piece).map(|&(letter, _)| letter);
    pieces.iter().rev().filter_map(letter).collect()
}

/// A capture is its origin, its destination, then the captured squares in any order.
pub fn read_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    let squares: Option<Vec<Square>> =
        text.split(['-', 'x']).map(|number| number.parse().ok()).collect();
    if let Some(&[origin, destination, ref captured @ ..]) = squares.as_deref() {
        let fits = |legal: &Move| {
            let jumped = position.shape().jumped(legal.squares());
            let takes_them = jumped.len() == captured.len()
                && jumped.iter().all(|square| captured.contains(square));
            legal.origin() == origin && legal.destination() == destination && takes_them
        };
        if let Some(legal) = position.moves().into_iter().find(fits) {
            return Ok(legal);
        }
    }
    position.read_move(text)
}

pub fn write_move(position: &Position, legal: Move) -> String {
    if legal.captures() == 0 {
        return legal.to_string();
    }
    let mut text = legal.ends();
    for captured in position.shape().jumped(legal.squares()) {
        text += &format!("x{captured}");
    }
    text
}

/// `moves`, played one after another from `position`, with spaces between.
pub fn write_moves(mut position: Position, moves: &[Move]) -> String {
    let mut texts = Vec::new();
    for &played in moves {
        let Some(next) = position.after(played) else { break };
        texts.push(write_move(&position, played));
        position = next;
    }
    texts.join(" ")
}
