//! Simple checkers on a bare board: no kings, and no forced jumps.
//!
//! Squares are `(row, column)`, each from 0 to 7. Dark starts on rows 0 to 2, and Light on rows 5
//! to 7. These functions know nothing of whose turn it is or whether the game is over, and no
//! argument makes them panic.
//!
//! ```
//! use overleap::checkers::{MoveResult, choose_move, make_move, make_move_along, new_game};
//!
//! let (_, board) = make_move(&new_game(), (2, 1), (3, 2));
//! let reply = choose_move(&board, true).unwrap();
//! assert_eq!(make_move_along(&board, &reply).0, MoveResult::Ok);
//! ```

use std::fmt;
use std::str::FromStr;

pub use make_move as r#move;

use super::game::best_move;
use crate::engine::board::Rules;
use crate::engine::board::grid::{coordinates, square_at};
use crate::engine::sets::RuleSet;
use crate::engine::sets::simple::Simple;
use crate::engine::{Move, Position, PositionError, Side};
use crate::words;

/// Where the men stand. It parses from PDN FEN, ignoring the side to move, and displays as FEN
/// with Dark to move.
///
/// ```
/// let board: overleap::checkers::Board = "W:W18:B14,6".parse().unwrap();
/// assert_eq!(board.to_string(), "B:W18:B6,14");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Simple);

/// A man of either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Moves towards row 7.
    Dark,
    /// Moves towards row 0.
    Light,
}

/// What a move did.
///
/// ```
/// assert_eq!(overleap::checkers::MoveResult::Ok.to_string(), "OK");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveResult {
    /// A step. Displays as `OK`.
    Ok,
    /// A capture.
    Cap,
    /// A capture of the last enemy man.
    Win,
    /// Illegal, off the board, or from an empty square. The board comes back unchanged.
    Err,
}

/// Why a text is not a board of simple checkers. It displays the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", words::position_error(.0))]
pub struct ParseError(PositionError);

impl Board {
    /// What stands on a square: `None` if it is empty, a light square, or off the board.
    ///
    /// ```
    /// use overleap::checkers::{Piece, new_game};
    ///
    /// assert_eq!(new_game().get((0, 1)), Some(Piece::Dark));
    /// assert_eq!(new_game().get((3, 0)), None);
    /// ```
    #[must_use]
    pub fn get(&self, (row, column): (usize, usize)) -> Option<Piece> {
        Some(match self.0.piece(square_at(row, column)?)?.side {
            Side::First => Piece::Dark,
            Side::Second => Piece::Light,
        })
    }

    /// Plays the first move of either side whose squares `fit`. Moves are tried in the order of
    /// their squares, so a route that turns to the lower column comes first.
    fn play(&self, fit: impl Fn(&[(usize, usize)]) -> bool) -> (MoveResult, Board) {
        for side in Side::BOTH {
            let position = self.0.with_side(side);
            let moves = position.moves().into_iter().map(|leap| (position.path(leap), leap));
            let fitting = moves.filter(|&(legal, _)| fit(&path(legal)));
            let Some((legal, leap)) = fitting.min_by_key(|&(legal, _)| legal) else { continue };
            let next = position.after(leap);
            let result = if legal.captures() == 0 {
                MoveResult::Ok
            } else if next.count(!side) == 0 {
                MoveResult::Win
            } else {
                MoveResult::Cap
            };
            return (result, Board(next.with_side(Side::First)));
        }
        (MoveResult::Err, self.clone())
    }
}

/// The starting position.
impl Default for Board {
    fn default() -> Board {
        new_game()
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(fen: &str) -> Result<Board, ParseError> {
        let position = Simple::parse(fen).map_err(|error| ParseError(error.into()))?;
        Ok(Board(position.with_side(Side::First)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for MoveResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            MoveResult::Ok => "OK",
            MoveResult::Cap => "Cap",
            MoveResult::Win => "Win",
            MoveResult::Err => "Err",
        })
    }
}

fn side_of(light: bool) -> Side {
    if light { Side::Second } else { Side::First }
}

fn path(legal: Move) -> Vec<(usize, usize)> {
    legal.squares().iter().copied().map(coordinates).collect()
}

/// The starting position.
///
/// ```
/// assert_eq!(overleap::checkers::new_game(), "B:W21-32:B1-12".parse().unwrap());
/// ```
#[must_use]
pub fn new_game() -> Board {
    Board(Simple::START)
}

/// How many of Light's men remain, or of Dark's.
///
/// ```
/// use overleap::checkers::pieces;
///
/// let board = "B:W18:B6,14".parse().unwrap();
/// assert_eq!((pieces(&board, true), pieces(&board, false)), (1, 2));
/// ```
#[must_use]
pub fn pieces(board: &Board, light: bool) -> usize {
    board.0.count(side_of(light))
}

/// Moves the man on `origin` to `destination`, which may be the end of a chain of jumps. Of several
/// routes it takes the one that first turns to the lower column. Also exported as `r#move`.
///
/// ```
/// use overleap::checkers::{MoveResult, make_move, pieces};
///
/// let board = "B:W14,23,32:B9".parse().unwrap();
/// let (result, board) = make_move(&board, (2, 1), (6, 5));
/// assert_eq!((result, pieces(&board, true)), (MoveResult::Cap, 1));
/// ```
#[must_use = "the board that it is given stays as it was"]
pub fn make_move(
    board: &Board,
    origin: (usize, usize),
    destination: (usize, usize),
) -> (MoveResult, Board) {
    board.play(|path| path.first() == Some(&origin) && path.last() == Some(&destination))
}

/// Like [`make_move`], with the origin and every landing square given.
///
/// ```
/// use overleap::checkers::{MoveResult, make_move_along};
///
/// let board = "B:W14,23:B9".parse().unwrap();
/// assert_eq!(make_move_along(&board, &[(2, 1), (4, 3), (6, 5)]).0, MoveResult::Win);
/// assert_eq!(make_move_along(&board, &[(2, 1), (6, 5)]).0, MoveResult::Err);
/// ```
#[must_use = "the board that it is given stays as it was"]
pub fn make_move_along(board: &Board, squares: &[(usize, usize)]) -> (MoveResult, Board) {
    board.play(|path| path == squares)
}

/// Every legal move of Light or of Dark, as a path for [`make_move_along`]. A chain of jumps may
/// stop after any hop, so each of its beginnings is a move too.
///
/// ```
/// use overleap::checkers::moves;
///
/// let board = "B:W14,23:B9".parse().unwrap();
/// let dark = [vec![(2, 1), (3, 0)], vec![(2, 1), (4, 3)], vec![(2, 1), (4, 3), (6, 5)]];
/// assert_eq!(moves(&board, false), dark);
/// ```
#[must_use]
pub fn moves(board: &Board, light: bool) -> Vec<Vec<(usize, usize)>> {
    Position::Simple(board.0.with_side(side_of(light))).moves().into_iter().map(path).collect()
}

/// The computer's best move for Light or for Dark, as a path for [`make_move_along`]. `None` if
/// that side has no move.
///
/// ```
/// use overleap::checkers::choose_move;
///
/// let board = "B:W14,23:B9".parse().unwrap();
/// assert_eq!(choose_move(&board, false), Some(vec![(2, 1), (4, 3), (6, 5)]));
/// ```
#[must_use]
pub fn choose_move(board: &Board, light: bool) -> Option<Vec<(usize, usize)>> {
    best_move(Position::Simple(board.0.with_side(side_of(light)))).map(path)
}
