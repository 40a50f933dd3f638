//! Triangle, as the search and the rest of the program see it.

use super::evaluation::HandcraftedEval;
use super::profile::{PROFILE, WIDTHS};
use super::row::{self, Hop, PositionError, Triangle};
use super::solver::{Solutions, WIDEST_SOLVED};
use crate::engine::board::{Move, Outcome, Piece, Rules, Shape, Side, Square, Termination};
use crate::engine::search::{Evaluate, Searchable, Value};
use crate::engine::sets::profile::Profile;
use crate::engine::sets::rule_set::RuleSet;

impl Searchable for Triangle {
    type EvalData = Solutions;

    const CAPTURES_ARE_FORCED: bool = PROFILE.jumps_are_compulsory;

    fn captures(hop: Hop) -> u32 {
        hop.is_jump().into()
    }

    #[inline]
    fn can_capture(&self) -> bool {
        let mut found = false;
        self.each_move(|hop| found |= hop.is_jump());
        found
    }

    fn history_index(&self, hop: Hop) -> usize {
        (hop.from.index() + hop.to.index()) * 2 + self.side().index()
    }

    #[inline(always)]
    fn exact_value(&self, solutions: &Solutions) -> Option<Value> {
        Some(solutions.get(self.width())?.value(self))
    }
}

impl RuleSet for Triangle {
    type Error = PositionError;
    type IllegalMove = IllegalMove;

    const PROFILE: Profile = PROFILE;

    fn start(width: Option<usize>) -> Result<Triangle, PositionError> {
        Triangle::empty(width.unwrap_or(WIDTHS.usual))
    }

    fn parse(text: &str) -> Result<Triangle, PositionError> {
        row::parse(text)
    }

    fn from_squares(side: Side, squares: &[Option<Piece>]) -> Result<Triangle, PositionError> {
        Triangle::new(side, squares.iter().map(|square| square.map(|piece| piece.side)))
    }

    fn shape(&self) -> Shape {
        Shape::Row(self.width())
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        self.owner(square).map(Piece::man)
    }

    fn count(&self, side: Side) -> usize {
        self.pieces(side).count_ones() as usize
    }

    fn home(&self, side: Side) -> Option<Square> {
        Some(self.end(side))
    }

    fn bare_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_board_move(|hop| moves.push(self.path(hop)));
        moves
    }

    fn illegal_move(&self, from: Square, landings: &[Square]) -> IllegalMove {
        illegal_move(self, from, landings)
    }

    fn goal_reached(&self) -> Option<Outcome> {
        self.arrived().map(|side| Outcome::win(side, Termination::FarEnd))
    }

    fn is_solvable(&self) -> bool {
        self.width() <= WIDEST_SOLVED
    }

    fn solve(&self, solutions: &Solutions, give_up: &dyn Fn() -> bool) {
        solutions.solve(self.width(), give_up);
    }

    fn handcrafted_eval() -> impl Evaluate<Triangle> {
        HandcraftedEval
    }

    fn nnue_eval(_: &Solutions) -> impl Evaluate<Triangle> {
        HandcraftedEval
    }
}

/// Why a Triangle move is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    Blocked(Square),
    Chained,
    Backwards,
    Taken(Square),
    NothingToJump(Square),
    TooFar,
}

fn illegal_move(row: &Triangle, from: Square, landings: &[Square]) -> IllegalMove {
    let to = match *landings {
        [] => return IllegalMove::Blocked(from),
        [to] => to,
        _ => return IllegalMove::Chained,
    };
    let is_backwards = match row.side() {
        Side::First => to < from,
        Side::Second => to > from,
    };
    if is_backwards {
        IllegalMove::Backwards
    } else if row.owner(to).is_some() {
        IllegalMove::Taken(to)
    } else if from.distance(to) == 2 {
        IllegalMove::NothingToJump(from.midpoint(to))
    } else {
        IllegalMove::TooFar
    }
}
