//! Boards and moves as a Python file sees them: squares from 0, in tuples.

use super::moves;
use crate::engine::{Move, Position, Refusal, Shape, Square};
use crate::play::failure::BadReturn;
use crate::play::python::forms;

/// "(None, 0)", "((2, 1), (3, 2))".
pub fn of_move(shape: Shape, legal: Move) -> String {
    forms::shown(&forms::of_move(shape, legal))
}

pub fn legal_moves(position: &Position) -> String {
    let moves: Vec<String> =
        position.moves().into_iter().map(|legal| of_move(position.shape(), legal)).collect();
    format!("Legal moves: {}", moves.join(", "))
}

/// With a capital, but no full stop.
pub fn bad_return(bad_return: &BadReturn, position: &Position) -> String {
    let shape = position.shape();
    match bad_return {
        BadReturn::Form if shape.is_row() => {
            "A move is (start, end), or (None, end) to place a piece".to_owned()
        }
        BadReturn::Form => {
            "A move is the origin and each landing square, as in ((2, 1), (3, 2))".to_owned()
        }
        BadReturn::OffBoard(square) if shape.is_row() => {
            format!("There is no square {square}; they run from 0 to {}", shape.last().index())
        }
        BadReturn::OffBoard(square) => format!("{square} is not one of the board's dark squares"),
        BadReturn::Refused(Refusal::Ambiguous(_)) => {
            "More than one route leads there, so give every landing square".to_owned()
        }
        BadReturn::Refused(refusal) => moves::refusal_naming(refusal, &|square: &Square| {
            forms::shown(&forms::square(shape, *square))
        }),
    }
}

/// An empty square is a dot.
fn cells<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!("{:>3}", item.to_string().replace(' ', "."))).collect()
}

/// A row's squares under their indices. A wide one comes in parts.
pub fn row(letters: &str) -> Vec<String> {
    const SQUARES_A_LINE: usize = 24;
    let letters: Vec<char> = letters.chars().collect();
    let parts = letters.chunks(SQUARES_A_LINE).zip((0..).step_by(SQUARES_A_LINE));
    parts.flat_map(|(part, first)| [cells(first..first + part.len()), cells(part)]).collect()
}

pub fn board(position: &Position) -> Vec<String> {
    let rows = forms::letters(position);
    if position.shape().is_row() {
        return row(&rows[0]);
    }
    let numbered =
        rows.iter().enumerate().map(|(index, letters)| cells([index]) + &cells(letters.chars()));
    [format!("   {}", cells(0..rows.len()))].into_iter().chain(numbered).collect()
}

/// The exception, and the innermost place: "IndexError: list index out of range (game.py, line 12)".
pub fn traceback_in_brief(traceback: &[String]) -> String {
    let exception = traceback.iter().find(|line| !line.starts_with(' ')).map_or("", String::as_str);
    let place = traceback.iter().rev().find_map(|line| {
        let (path, rest) = line.trim_start().strip_prefix("File \"")?.split_once("\", ")?;
        Some(format!(" ({}, {})", path.rsplit(['/', '\\']).next()?, rest.split(',').next()?))
    });
    format!("{exception}{}", place.unwrap_or_default())
}
