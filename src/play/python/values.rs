//! Boards, squares and moves as Python values: counted from 0, in lists and tuples.

use serde_json::{Value, json};

use super::host::{Answer, CHOOSE_MOVE, Call, Host, Keep};
use crate::engine::board::grid;
use crate::engine::{Move, Piece, Position, Shape, Side, Square};
use crate::play::failure::{BadReturn, Failure};
use crate::play::outside::Wait;

pub use super::host::shown;

pub const SHAPES: [char; 2] = ['▲', '■'];

pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
    json!({ "tuple": items.into_iter().collect::<Vec<_>>() })
}

/// A number on a row, and a row and a column on a checkerboard.
pub fn square(shape: Shape, square: Square) -> Value {
    if shape.is_row() {
        return json!(square.index());
    }
    let (row, column) = grid::coordinates(square);
    tuple([json!(row), json!(column)])
}

pub fn of_move(shape: Shape, legal: Move) -> Value {
    let squares = legal.squares().iter().map(|&visited| square(shape, visited));
    tuple(legal.is_placement().then_some(Value::Null).into_iter().chain(squares))
}

/// The second argument of `choose_move`: a shape on a row, and otherwise whether it is Light.
pub fn player(shape: Shape, side: Side) -> Value {
    if shape.is_row() { json!(SHAPES[side.index()]) } else { json!(side == Side::Second) }
}

fn letter(shape: Shape, piece: Option<Piece>) -> char {
    match piece {
        None => ' ',
        Some(piece) if shape.is_row() => SHAPES[piece.side.index()],
        Some(Piece { side, is_king }) => {
            [['b', 'w'], ['B', 'W']][usize::from(is_king)][side.index()]
        }
    }
}

/// The characters of a row, or of each of a checkerboard's rows.
pub fn letters(position: &Position) -> Vec<String> {
    let shape = position.shape();
    if shape.is_row() {
        return vec![position.squares().into_iter().map(|piece| letter(shape, piece)).collect()];
    }
    let at = |row, column| {
        letter(shape, grid::square_at(row, column).and_then(|square| position.piece(square)))
    };
    (0..grid::SIZE).map(|row| (0..grid::SIZE).map(|column| at(row, column)).collect()).collect()
}

/// The board for a file with no board type of its own: a list of characters, or eight such lists.
pub fn lists(position: &Position) -> Value {
    let mut rows: Vec<Value> = letters(position)
        .iter()
        .map(|row| row.chars().map(|letter| json!(letter)).collect())
        .collect();
    if position.shape().is_row() { rows.remove(0) } else { Value::Array(rows) }
}

/// A row's squares as Python prints their list.
pub fn printed_row(letters: &str) -> String {
    shown(&letters.chars().map(|letter| json!(letter)).collect())
}

/// What a call left on the row, as `list(board)` prints. `None` if it cannot be iterated.
pub fn row_after(answer: &Answer) -> Option<String> {
    answer.row.as_deref().map(printed_row).or(answer.odd_row.clone())
}

fn read_square(shape: Shape, value: &Value) -> Result<Square, BadReturn> {
    let index = |number: &Value| {
        number.as_i64().map(|number| usize::try_from(number).ok()).ok_or(BadReturn::Form)
    };
    let (found, as_given) = match value.as_array().map(Vec::as_slice) {
        None if shape.is_row() => (
            index(value)?.filter(|&index| index < shape.square_count()).map(Square::at),
            value.clone(),
        ),
        Some([row, column]) if !shape.is_row() => {
            let place = index(row)?.zip(index(column)?);
            (
                place.and_then(|(row, column)| grid::square_at(row, column)),
                tuple([row.clone(), column.clone()]),
            )
        }
        _ => return Err(BadReturn::Form),
    };
    found.ok_or_else(|| BadReturn::OffBoard(shown(&as_given)))
}

pub fn read_move(position: &Position, value: &Value) -> Result<Move, BadReturn> {
    let shape = position.shape();
    let resolved = match value.as_array().map(Vec::as_slice) {
        Some([Value::Null, end]) if shape.is_row() => position.placement(read_square(shape, end)?),
        Some(path) if path.len() == 2 || (path.len() > 2 && !shape.is_row()) => {
            let squares: Result<Vec<Square>, BadReturn> =
                path.iter().map(|visited| read_square(shape, visited)).collect();
            position.resolve(&squares?)
        }
        _ => return Err(BadReturn::Form),
    };
    resolved.map_err(BadReturn::Refused)
}

/// The call of `choose_move` for `board`, which shows `position`.
pub fn choosing(wants_legal_moves: bool, board: Value, position: &Position) -> Call {
    let shape = position.shape();
    let mut arguments = vec![board, player(shape, position.side())];
    if wants_legal_moves {
        arguments.push(position.moves().into_iter().map(|legal| of_move(shape, legal)).collect());
    }
    Call::new(CHOOSE_MOVE, arguments, Keep::Nothing)
}

/// Asks the file's `choose_move` about `board`, which shows `position`.
pub fn choose(
    host: &mut Host,
    board: Value,
    position: &Position,
    wait: Wait,
) -> Result<Move, Failure> {
    let player = shown(&player(position.shape(), position.side()));
    let legal = if host.wants_legal_moves { ", legal" } else { "" };
    let call = format!("{CHOOSE_MOVE}(board, {player}{legal})");
    match host.call(&choosing(host.wants_legal_moves, board, position), wait) {
        Ok(answer) => read_move(position, &answer.value).map_err(|bad_return| Failure::Returned {
            call,
            shown: answer.shown,
            bad_return,
        }),
        Err(Failure::Raised { name, traceback, .. }) => {
            Err(Failure::Raised { call: Some(call), name, traceback })
        }
        Err(other) => Err(other),
    }
}
