//! Triangle on a bare board: one row, where `'▲'` races right and `'■'` races left.
//!
//! Squares count from 0, and an empty one is `' '`. A board knows nothing of whose turn it is,
//! and pieces can move on it after a win. No argument makes these functions panic.
//!
//! ```
//! use overleap::triangle::{choose_move, create_board, move_piece, place_piece};
//!
//! let mut board = create_board(5)?;
//! for player in ['▲', '■', '▲'] {
//!     match choose_move(&board, player) {
//!         Some((None, _)) => assert!(place_piece(&mut board, player)),
//!         Some((Some(from), to)) => move_piece(&mut board, from, to)?,
//!         None => break,
//!     }
//! }
//! assert_eq!(board.to_string(), " ▲  ■");
//! # Ok::<(), overleap::triangle::Error>(())
//! ```

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::game::best_move;
use crate::engine::board::Rules;
use crate::engine::sets::RuleSet;
use crate::engine::sets::triangle::{Hop, PositionError, Triangle};
use crate::engine::{Piece, Position, Side};

const PIECES: [char; 2] = ['▲', '■'];

/// A row of 1 to 64 squares. It displays as its chars, and parses from them.
///
/// ```
/// let board: overleap::triangle::Board = " ▲ ■ ".parse()?;
/// assert_eq!(board.get(3), Some('■'));
/// # Ok::<(), overleap::triangle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(Triangle);

/// Why a board cannot be made, or a move played.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The width asked for is outside 1 to 64.
    #[error("a Triangle board is 1 to 64 squares wide, not {0}")]
    Width(usize),
    /// No piece on `from` can step or jump to `to`.
    #[error("no piece can step or jump from square {from} to square {to}")]
    IllegalMove {
        /// The origin asked for.
        from: usize,
        /// The destination asked for.
        to: usize,
    },
    /// A char that is none of `'▲'`, `'■'` and `' '`.
    #[error("a Triangle square is '▲', '■' or ' ', not {0:?}")]
    Char(char),
    /// A `'▲'` is right of a `'■'`, though they can never pass each other.
    #[error("a ▲ is right of a ■, but they can never pass each other")]
    OutOfOrder,
}

impl Board {
    /// The number of squares.
    ///
    /// ```
    /// assert_eq!(overleap::triangle::create_board(9).unwrap().len(), 9);
    /// ```
    #[expect(clippy::len_without_is_empty, reason = "a board always has a square")]
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.width()
    }

    /// What stands on each square, from the left.
    ///
    /// ```
    /// let board = overleap::triangle::create_board(3).unwrap();
    /// assert_eq!(board.iter().collect::<String>(), "   ");
    /// ```
    pub fn iter(&self) -> std::vec::IntoIter<char> {
        let letter = |square| self.0.owner(square).map_or(' ', |side| PIECES[side.index()]);
        self.0.shape().squares().map(letter).collect::<Vec<char>>().into_iter()
    }

    /// What stands on `square`, or `None` off the board.
    ///
    /// ```
    /// let board = overleap::triangle::create_board(3).unwrap();
    /// assert_eq!((board.get(2), board.get(3)), (Some(' '), None));
    /// ```
    #[must_use]
    pub fn get(&self, square: usize) -> Option<char> {
        self.iter().nth(square)
    }

    fn hops(&self, side: Side) -> Vec<Hop> {
        let mut hops = Vec::new();
        self.0.with_side(side).each_board_move(|hop| hops.push(hop));
        hops
    }

    /// False, with nothing changed, if `side` has no such move.
    fn play(&mut self, side: Side, wanted: (Option<usize>, usize)) -> bool {
        let Some(hop) = self.hops(side).into_iter().find(|&hop| pair(hop) == wanted) else {
            return false;
        };
        // Boards with the same pieces must be equal, whoever moved last.
        self.0 = self.0.with_side(side).after(hop).with_side(Side::First);
        true
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(chars: &str) -> Result<Board, Error> {
        let piece = |letter| match side_of(letter) {
            None if letter != ' ' => Err(Error::Char(letter)),
            side => Ok(side.map(Piece::man)),
        };
        let squares: Vec<Option<Piece>> = chars.chars().map(piece).collect::<Result<_, _>>()?;
        Triangle::from_squares(Side::First, &squares).map(Board).map_err(|error| match error {
            PositionError::Width(width) => Error::Width(width),
            _ => Error::OutOfOrder,
        })
    }
}

impl IntoIterator for &Board {
    type Item = char;
    type IntoIter = std::vec::IntoIter<char>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().collect::<String>())
    }
}

fn side_of(player: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| PIECES[side.index()] == player)
}

fn pair(hop: Hop) -> (Option<usize>, usize) {
    let from = if hop.is_placement() { None } else { Some(hop.from.index()) };
    (from, hop.to.index())
}

/// An empty board of `n` squares.
///
/// # Errors
/// [`Error::Width`] unless `n` is from 1 to 64.
///
/// ```
/// use overleap::triangle::create_board;
///
/// assert_eq!(create_board(4).unwrap().to_string(), "    ");
/// assert!(create_board(0).is_err());
/// ```
pub fn create_board(n: usize) -> Result<Board, Error> {
    Triangle::empty(n).map(Board).map_err(|_| Error::Width(n))
}

/// Puts `'▲'` on the far left or `'■'` on the far right. Returns false, and changes nothing, if
/// that square is taken or `p` is neither.
///
/// ```
/// use overleap::triangle::{create_board, place_piece};
///
/// let mut board = create_board(3).unwrap();
/// assert!(place_piece(&mut board, '■'));
/// assert!(!place_piece(&mut board, '■'));
/// assert_eq!(board.to_string(), "  ■");
/// ```
pub fn place_piece(board: &mut Board, p: char) -> bool {
    side_of(p).is_some_and(|side| board.play(side, (None, board.0.end(side).index())))
}

/// Whether the piece on `from` may step or jump to `to`.
///
/// ```
/// use overleap::triangle::{check_move, create_board, place_piece};
///
/// let mut board = create_board(3).unwrap();
/// place_piece(&mut board, '▲');
/// assert!(check_move(&board, 0, 1));
/// assert!(!check_move(&board, 0, 2));
/// ```
#[must_use]
pub fn check_move(board: &Board, from: usize, to: usize) -> bool {
    move_piece(&mut board.clone(), from, to).is_ok()
}

/// Moves the piece on `from` to `to`, removing a piece that it jumps.
///
/// # Errors
/// [`Error::IllegalMove`] if [`check_move`] is false. The board is then unchanged.
///
/// ```
/// use overleap::triangle::{create_board, move_piece, place_piece};
///
/// let mut board = create_board(3).unwrap();
/// place_piece(&mut board, '▲');
/// place_piece(&mut board, '■');
/// move_piece(&mut board, 2, 1).unwrap();
/// move_piece(&mut board, 0, 2).unwrap();
/// assert_eq!(board.to_string(), "  ▲");
/// ```
pub fn move_piece(board: &mut Board, from: usize, to: usize) -> Result<(), Error> {
    if Side::BOTH.into_iter().any(|side| board.play(side, (Some(from), to))) {
        Ok(())
    } else {
        Err(Error::IllegalMove { from, to })
    }
}

/// Every legal move of `player` as `(from, to)`; a placement is `(None, end square)`. Empty if
/// there are none, or `player` is no piece.
///
/// ```
/// use overleap::triangle::{create_board, moves, place_piece};
///
/// let mut board = create_board(3).unwrap();
/// place_piece(&mut board, '▲');
/// assert_eq!(moves(&board, '▲'), [(Some(0), 1)].into());
/// assert_eq!(moves(&board, '■'), [(None, 2)].into());
/// ```
#[must_use]
pub fn moves(board: &Board, player: char) -> BTreeSet<(Option<usize>, usize)> {
    side_of(player).into_iter().flat_map(|side| board.hops(side)).map(pair).collect()
}

/// Who has won, when it is the turn of `to_move`: whoever has a piece on the far end, or else the
/// other player if `to_move` has no move.
///
/// ```
/// use overleap::triangle::winner;
///
/// assert_eq!(winner(&"  ▲".parse()?, '■'), Some('▲'));
/// assert_eq!(winner(&"▲■■ ".parse()?, '▲'), Some('■'));
/// assert_eq!(winner(&"▲■■ ".parse()?, '■'), None);
/// # Ok::<(), overleap::triangle::Error>(())
/// ```
#[must_use]
pub fn winner(board: &Board, to_move: char) -> Option<char> {
    let outcome =
        side_of(to_move).map_or(board.0.goal_reached(), |side| board.0.with_side(side).outcome());
    Some(PIECES[outcome?.winner?.index()])
}

/// The computer's best move for `player`: a member of [`moves`], and `None` only if that is empty.
/// Play is perfect up to width 20.
///
/// ```
/// use overleap::triangle::{choose_move, create_board};
///
/// assert_eq!(choose_move(&create_board(9).unwrap(), '▲'), Some((None, 0)));
/// ```
#[must_use]
pub fn choose_move(board: &Board, player: char) -> Option<(Option<usize>, usize)> {
    match best_move(Position::Triangle(board.0.with_side(side_of(player)?))) {
        Some(best) => Some(pair(Hop { from: best.origin(), to: best.destination() })),
        // A piece has reached the far end already, so no move is better than another.
        None => moves(board, player).pop_last(),
    }
}
