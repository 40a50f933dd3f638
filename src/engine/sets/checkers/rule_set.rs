//! Checkers, as the search and the rest of the program see it.

use super::bitboard::{far_row, mask_of, squares_in};
use super::board::{BitMove, Checkers, PositionError, Variant};
use super::nnue::{Accumulator, Nnue};
use super::{notation, race};
use crate::engine::board::{Piece, Rules, Shape, Side, Square, grid};
use crate::engine::search::{Evaluate, Score, Searchable, Value, Wdl};
use crate::engine::sets::profile::Profile;
use crate::engine::sets::rule_set::RuleSet;

impl<V: Variant> Searchable for Checkers<V> {
    type EvalData = V::EvalData;

    const CAPTURES_ARE_FORCED: bool = V::MUST_JUMP;

    #[inline(always)]
    fn captures(bit_move: BitMove) -> u32 {
        // Most moves are steps, and counting bits is slow where it is not one instruction.
        if bit_move.captured == 0 { 0 } else { bit_move.captured.count_ones() }
    }

    #[inline(always)]
    fn can_capture(&self) -> bool {
        self.jumpers() != 0
    }

    /// The sum of a step's two squares identifies it, but for its direction.
    #[inline(always)]
    fn history_index(&self, bit_move: BitMove) -> usize {
        usize::from(bit_move.from + bit_move.to) * 4
            + usize::from(bit_move.to > bit_move.from) * 2
            + self.side.index()
    }

    #[inline(always)]
    fn exact_value(&self, eval_data: &V::EvalData) -> Option<Value> {
        if (self.own | self.enemy).count_ones() > V::MAX_DTM_PIECES {
            return None;
        }
        V::exact_value(self.movers_view(), eval_data)
    }

    #[inline(always)]
    fn wdl(&self, eval_data: &V::EvalData) -> Option<Wdl> {
        if (self.own | self.enemy).count_ones() > V::MAX_WDL_PIECES {
            return None;
        }
        V::wdl(self.movers_view(), eval_data)
    }

    #[inline(always)]
    fn race_bound(&self) -> Option<Value> {
        if V::HAS_KINGS { None } else { race::bound(self) }
    }
}

impl<V: Variant> RuleSet for Checkers<V> {
    type Error = PositionError;
    type IllegalMove = IllegalMove;

    const PROFILE: Profile = V::PROFILE;

    fn start(_: Option<usize>) -> Result<Self, PositionError> {
        Ok(Checkers::START)
    }

    fn parse(text: &str) -> Result<Self, PositionError> {
        notation::parse(text)
    }

    fn from_squares(side: Side, squares: &[Option<Piece>]) -> Result<Self, PositionError> {
        let placed = Shape::Checkerboard.squares().zip(squares);
        Checkers::new(side, placed.filter_map(|(square, &piece)| Some((square, piece?))))
    }

    fn unreachable_reason(&self) -> Option<PositionError> {
        let uncrowned = if V::HAS_KINGS { self.men_on_far_row() } else { 0 };
        squares_in(uncrowned).next().map(PositionError::Uncrowned)
    }

    fn shape(&self) -> Shape {
        Shape::Checkerboard
    }

    fn piece(&self, square: Square) -> Option<Piece> {
        let side = Side::BOTH.into_iter().find(|&side| self.pieces(side) & mask_of(square) != 0)?;
        Some(Piece { side, is_king: self.has_king_on(square) })
    }

    fn count(&self, side: Side) -> usize {
        self.pieces(side).count_ones() as usize
    }

    fn goes_backwards(&self, bit_move: BitMove) -> bool {
        (bit_move.to < bit_move.from) == (self.side == Side::First)
    }

    fn stranded(&self) -> Vec<Square> {
        if V::HAS_KINGS {
            return squares_in(self.men_on_far_row()).collect();
        }
        Side::BOTH.into_iter().flat_map(|side| race::stuck(side, self.pieces(side))).collect()
    }

    fn steps_left(&self, side: Side) -> Option<usize> {
        (!V::HAS_KINGS).then(|| race::steps_left(side, self.pieces(side)))
    }

    fn illegal_move(&self, from: Square, landings: &[Square]) -> IllegalMove {
        illegal_move(self, from, landings)
    }

    fn dtc(&self, eval_data: &V::EvalData, give_up: &dyn Fn() -> bool) -> Option<u32> {
        V::dtc(self.movers_view(), eval_data, give_up)
    }

    fn handcrafted_eval() -> impl Evaluate<Self> {
        HandcraftedEval
    }

    fn nnue_eval(eval_data: &V::EvalData) -> impl Evaluate<Self> {
        let net = V::net(eval_data);
        NnueEval {
            net,
            accumulators: [Accumulator::empty(net); 2],
            cache: vec![0; EVAL_CACHE_SIZE],
        }
    }
}

struct HandcraftedEval;

impl<V: Variant> Evaluate<Checkers<V>> for HandcraftedEval {
    fn evaluate(&mut self, position: &Checkers<V>) -> Score {
        V::handcrafted_eval(position.movers_view())
    }
}

/// Few enough entries to stay in the processor's cache.
const EVAL_CACHE_SIZE: usize = 1 << 14;
const SCORE_BITS: u64 = 0xffff;

/// The NNUE with an accumulator for each side to move. Consecutive positions in a search differ by
/// a few pieces, so updating by the difference is cheap, and the search need not know of it.
struct NnueEval<'a> {
    net: &'a Nnue,
    accumulators: [Accumulator; 2],
    /// The evaluation cache. Each entry is a key, with the score in the place of its `SCORE_BITS`.
    cache: Vec<u64>,
}

impl<V: Variant> Evaluate<Checkers<V>> for NnueEval<'_> {
    #[inline(always)]
    fn evaluate(&mut self, position: &Checkers<V>) -> Score {
        let key = position.key();
        let slot = &mut self.cache[key as usize % EVAL_CACHE_SIZE];
        if *slot & !SCORE_BITS != key & !SCORE_BITS {
            let accumulators = &mut self.accumulators[position.side.index()];
            let score = super::nnue::evaluate(self.net, accumulators, position.movers_view());
            *slot = key & !SCORE_BITS | u64::from(score as u16);
        }
        Score::from(*slot as i16)
    }
}

/// Why a checkers move is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// Holds the pieces that can jump.
    MustJump(Vec<Square>),
    Stranded(Square),
    Blocked(Square),
    CrownEnds(Square),
    NotDiagonal,
    Backwards,
    Taken(Square),
    NothingToJump(Square),
    ChainedStep,
    Unfinished(Square),
}

fn illegal_move<V: Variant>(board: &Checkers<V>, from: Square, landings: &[Square]) -> IllegalMove {
    let compelled = if V::MUST_JUMP { board.jumpers() } else { 0 };
    let must_jump = || IllegalMove::MustJump(squares_in(compelled).collect());
    if compelled != 0 && compelled & mask_of(from) == 0 {
        return must_jump();
    } else if board.men_on_far_row() & mask_of(from) != 0 {
        return IllegalMove::Stranded(from);
    } else if landings.is_empty() {
        return IllegalMove::Blocked(from);
    }

    let is_king = board.has_king_on(from);
    let mut at = from;
    let mut enemy = board.enemy;
    for (hop, &to) in landings.iter().enumerate() {
        let (row, column) = grid::coordinates(at);
        let (to_row, to_column) = grid::coordinates(to);
        let distance = row.abs_diff(to_row);
        let is_forwards = (to_row > row) == (board.side == Side::First);
        if V::HAS_KINGS && !is_king && mask_of(at) & far_row(board.side) != 0 {
            return IllegalMove::CrownEnds(at);
        } else if !(1..=2).contains(&distance) || distance != column.abs_diff(to_column) {
            return IllegalMove::NotDiagonal;
        } else if !is_king && !is_forwards {
            return IllegalMove::Backwards;
        } else if to != from && (board.own | enemy) & mask_of(to) != 0 {
            return IllegalMove::Taken(to);
        }
        match grid::between(at, to) {
            Some(over) if enemy & mask_of(over) != 0 => enemy ^= mask_of(over),
            Some(over) => return IllegalMove::NothingToJump(over),
            None if hop > 0 && V::MUST_JUMP => break,
            None if compelled != 0 => return must_jump(),
            None => return IllegalMove::ChainedStep,
        }
        at = to;
    }
    let so_far = Checkers {
        own: board.own ^ mask_of(from) ^ mask_of(at),
        enemy,
        kings: if is_king { mask_of(at) } else { 0 },
        ..*board
    };
    if so_far.jumpers() & mask_of(at) != 0 {
        IllegalMove::Unfinished(at)
    } else {
        IllegalMove::ChainedStep
    }
}
