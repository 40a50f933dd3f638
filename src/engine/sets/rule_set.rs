//! All that a game must provide.

use std::fmt::Display;

use super::profile::Profile;
use crate::engine::board::{Move, Outcome, Piece, Shape, Side, Square, Termination};
use crate::engine::search::{Evaluate, Searchable};

/// A position of one game, which displays in that game's notation.
pub trait RuleSet: Searchable + Display {
    /// Why a text is not a position, or a position is impossible.
    type Error;
    /// Why a piece of the mover's cannot go where it was sent.
    type IllegalMove;

    const PROFILE: Profile;

    /// The usual start. Only a game with `Profile::widths` heeds `width`.
    fn start(width: Option<usize>) -> Result<Self, Self::Error>;

    fn parse(text: &str) -> Result<Self, Self::Error>;

    /// Builds a position from what stands on each square.
    fn from_squares(side: Side, squares: &[Option<Piece>]) -> Result<Self, Self::Error>;

    /// Why this playable position cannot arise from the start, if it cannot.
    fn unreachable_reason(&self) -> Option<Self::Error> {
        None
    }

    fn shape(&self) -> Shape;

    /// `square` must be on the board.
    fn piece(&self, square: Square) -> Option<Piece>;

    fn count(&self, side: Side) -> usize;

    /// Where `side` places new pieces, in a game that has placing.
    fn home(&self, _side: Side) -> Option<Square> {
        None
    }

    /// The moves that the board allows, even if the game has been won on it.
    fn bare_moves(&self) -> Vec<Move> {
        self.moves().into_iter().map(|legal| self.path(legal)).collect()
    }

    /// Whether `legal` ends nearer to the mover's own side than it starts.
    fn goes_backwards(&self, _legal: Self::Move) -> bool {
        false
    }

    /// Pieces that can never move again.
    fn stranded(&self) -> Vec<Square> {
        Vec::new()
    }

    /// The most moves that `side` could still make, in a game where they run out.
    fn steps_left(&self, _side: Side) -> Option<usize> {
        None
    }

    /// Why the mover's piece on `from` cannot go on through `landings`.
    fn illegal_move(&self, from: Square, landings: &[Square]) -> Self::IllegalMove;

    /// A win by anything other than leaving the opponent without a move.
    fn goal_reached(&self) -> Option<Outcome> {
        None
    }

    /// The outcome by the position alone, without the history of the game.
    fn outcome(&self) -> Option<Outcome> {
        if self.can_move() {
            return None;
        }
        let termination =
            if self.count(self.side()) == 0 { Termination::NoPieces } else { Termination::NoMoves };
        self.goal_reached().or(Some(Outcome::win(!self.side(), termination)))
    }

    /// Whether `solve` would give this position an exact value.
    fn is_solvable(&self) -> bool {
        false
    }

    /// Works on exact values for this board until they are ready or `give_up` says so. What is done
    /// stays in `eval_data` for the next caller.
    fn solve(&self, _eval_data: &Self::EvalData, _give_up: &dyn Fn() -> bool) {}

    /// Distance to conversion (DTC), in a WDL win or loss: the plies up to and including the next
    /// move that is not repeatable. Like `solve`, it works until `give_up` says so.
    fn dtc(&self, _eval_data: &Self::EvalData, _give_up: &dyn Fn() -> bool) -> Option<u32> {
        None
    }

    fn handcrafted_eval() -> impl Evaluate<Self>;

    fn nnue_eval(eval_data: &Self::EvalData) -> impl Evaluate<Self>;
}
