//! A checkers position and its move generator, for either `Variant`.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use arrayvec::ArrayVec;

use super::bitboard::{BOARD, MoversView, far_row, mask_of, pack, spread, square_of};
use super::nnue::Nnue;
use crate::engine::board::{DrawRules, Move, MoveList, Piece, Rules, Side, Square, bits, mix};
use crate::engine::search::{Score, Value, Wdl};
use crate::engine::sets::profile::Profile;

/// What one form of checkers adds. A marker type implements it, so each form is compiled by itself.
pub trait Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    type EvalData: Default + Send + Sync;

    const PROFILE: Profile;
    const HAS_KINGS: bool = Self::PROFILE.has_kings;
    /// A jump must be taken, and its chain finished.
    const MUST_JUMP: bool = Self::PROFILE.jumps_are_compulsory;
    /// The most pieces in a position that has a DTM.
    const MAX_DTM_PIECES: u32 = 0;
    /// The most pieces in a position that has a WDL.
    const MAX_WDL_PIECES: u32 = 0;

    fn exact_value(_view: MoversView, _eval_data: &Self::EvalData) -> Option<Value> {
        None
    }

    fn wdl(_view: MoversView, _eval_data: &Self::EvalData) -> Option<Wdl> {
        None
    }

    /// See `RuleSet::dtc`.
    fn dtc(
        _view: MoversView,
        _eval_data: &Self::EvalData,
        _give_up: &dyn Fn() -> bool,
    ) -> Option<u32> {
        None
    }

    /// The evaluation that training starts from, and that won endings are played by.
    fn handcrafted_eval(view: MoversView) -> Score;

    fn net(eval_data: &Self::EvalData) -> &Nnue;
}

const PIECES_PER_SIDE: u32 = 12;
/// The left rotation of a diagonal step, for each side: two forwards, then two backwards.
const ROTATIONS: [[u32; 4]; 2] = [[4, 5, 59, 60], [59, 60, 4, 5]];
const MAN_DIRECTIONS: usize = 2;
const KING_DIRECTIONS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checkers<V> {
    pub(super) own: u64,
    pub(super) enemy: u64,
    pub(super) kings: u64,
    pub(super) side: Side,
    pub(super) variant: PhantomData<V>,
}

/// A step or a chain of jumps on the bitboard. `from` and `to` are bit numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitMove {
    pub(super) captured: u64,
    /// Each jump's index into `ROTATIONS`, two bits apiece, with the last jump lowest.
    route: u32,
    pub(super) from: u8,
    pub(super) to: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionError {
    Notation,
    /// Holds the text that was given for the side to move.
    Side(String),
    /// Holds the text that was given for a square.
    Square(String),
    Twice(Square),
    TooMany {
        side: Side,
        count: u32,
    },
    King(Square),
    Uncrowned(Square),
}

impl<V: Variant> Checkers<V> {
    pub const START: Self = Checkers {
        own: spread(0xfff),
        enemy: spread(0xfff0_0000),
        kings: 0,
        side: Side::First,
        variant: PhantomData,
    };

    pub fn new(
        side: Side,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
    ) -> Result<Self, PositionError> {
        let mut board = Checkers { own: 0, enemy: 0, kings: 0, side, variant: PhantomData };
        for (square, piece) in pieces {
            let mask = mask_of(square);
            if (board.own | board.enemy) & mask != 0 {
                return Err(PositionError::Twice(square));
            } else if piece.is_king && !V::HAS_KINGS {
                return Err(PositionError::King(square));
            }
            if piece.side == side {
                board.own |= mask;
            } else {
                board.enemy |= mask;
            }
            if piece.is_king {
                board.kings |= mask;
            }
        }
        for side in Side::BOTH {
            let count = board.pieces(side).count_ones();
            if count > PIECES_PER_SIDE {
                return Err(PositionError::TooMany { side, count });
            }
        }
        Ok(board)
    }

    /// The position of `view`, with Dark to move. No two of its groups may share a square.
    #[inline(always)]
    pub fn from_view(view: MoversView) -> Self {
        Checkers {
            own: spread(view.own()),
            enemy: spread(view.enemy()),
            kings: spread(view.kings | view.enemy_kings),
            ..Checkers::START
        }
    }

    #[inline(always)]
    pub fn movers_view(&self) -> MoversView {
        let turned = |mask: u64| match self.side {
            Side::First => pack(mask),
            Side::Second => pack(mask).reverse_bits(),
        };
        let own = turned(self.own);
        let enemy = turned(self.enemy);
        let kings = if self.kings == 0 { 0 } else { turned(self.kings) };
        MoversView {
            men: own & !kings,
            kings: own & kings,
            enemy_men: enemy & !kings,
            enemy_kings: enemy & kings,
        }
    }

    pub(super) fn pieces(&self, side: Side) -> u64 {
        if side == self.side { self.own } else { self.enemy }
    }

    pub(super) fn has_king_on(&self, square: Square) -> bool {
        self.kings & mask_of(square) != 0
    }

    /// The men on their crowning row. With kings, play leaves none there, but problem books do.
    pub(super) fn men_on_far_row(&self) -> u64 {
        let on_far_row = |side| self.pieces(side) & far_row(side);
        (on_far_row(Side::First) | on_far_row(Side::Second)) & !self.kings
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        BOARD & !(self.own | self.enemy)
    }

    #[inline(always)]
    fn own_kings(&self) -> u64 {
        if V::HAS_KINGS { self.own & self.kings } else { 0 }
    }

    #[inline(always)]
    fn rotations(&self) -> [u32; 4] {
        ROTATIONS[self.side.index()]
    }

    /// The mover's pieces that can jump.
    #[inline(always)]
    pub(super) fn jumpers(&self) -> u64 {
        let [left, right, back_left, back_right] = self.rotations();
        let can_jump =
            |rotation| (self.empty().rotate_right(rotation) & self.enemy).rotate_right(rotation);
        let forwards = self.own & (can_jump(left) | can_jump(right));
        let backwards = self.own_kings() & (can_jump(back_left) | can_jump(back_right));
        forwards | backwards
    }

    /// For each direction, the mover's pieces that can step that way.
    #[inline(always)]
    fn steppers(&self) -> [u64; 4] {
        let [left, right, back_left, back_right] = self.rotations();
        let can_step = |rotation| self.empty().rotate_right(rotation);
        [
            self.own & can_step(left),
            self.own & can_step(right),
            self.own_kings() & can_step(back_left),
            self.own_kings() & can_step(back_right),
        ]
    }

    /// Where pieces on `from` land by one jump with this `rotation`.
    #[inline(always)]
    fn landings(&self, from: u64, rotation: u32) -> u64 {
        (from.rotate_left(rotation) & self.enemy).rotate_left(rotation) & self.empty()
    }

    /// For each direction, where the mover's pieces land by one jump; or `None` if a chain might go
    /// on from there. Most jumps are single, and this finds them all at once.
    #[inline(always)]
    fn single_jumps(&self) -> Option<[u64; 4]> {
        let [left, right, back_left, back_right] = self.rotations();
        let forwards = |from| self.landings(from, left) | self.landings(from, right);
        let backwards = |from| self.landings(from, back_left) | self.landings(from, back_right);
        let kings = self.own_kings();
        let by_kings = forwards(kings) | backwards(kings);
        let onward = forwards(forwards(self.own) | by_kings) | backwards(by_kings);
        (onward == 0).then(|| {
            [
                self.landings(self.own, left),
                self.landings(self.own, right),
                self.landings(kings, back_left),
                self.landings(kings, back_right),
            ]
        })
    }

    #[inline(always)]
    fn each_jump(&self, mut visit: impl FnMut(BitMove)) {
        let Some(landings) = self.single_jumps() else {
            let mut chains = MoveList::new();
            self.list_chains(&mut chains);
            for &chain in chains.iter() {
                visit(chain);
            }
            return;
        };
        for (direction, rotation) in self.rotations().into_iter().enumerate() {
            for to in bits(landings[direction]) {
                let captured = (1u64 << to).rotate_right(rotation);
                let from = to.wrapping_sub(2 * rotation) % 64;
                visit(BitMove {
                    captured,
                    route: direction as u32,
                    from: from as u8,
                    to: to as u8,
                });
            }
        }
    }

    fn list_chains(&self, chains: &mut MoveList<BitMove>) {
        for from in bits(self.jumpers()) {
            let is_king = self.own_kings() & (1 << from) != 0;
            let directions = if is_king { KING_DIRECTIONS } else { MAN_DIRECTIONS };
            let start = BitMove { captured: 0, route: 0, from: from as u8, to: from as u8 };
            self.extend_chain(start, directions, chains);
        }
    }

    /// A man has no forward jump from the far row, so crowning ends the chain by itself.
    fn extend_chain(&self, chain: BitMove, directions: usize, chains: &mut MoveList<BitMove>) {
        let open = self.empty() | (1 << chain.from);
        let mut is_finished = true;
        for (direction, &rotation) in self.rotations()[..directions].iter().enumerate() {
            let over = (1u64 << chain.to).rotate_left(rotation) & self.enemy & !chain.captured;
            let landing = over.rotate_left(rotation) & open;
            if landing == 0 {
                continue;
            }
            is_finished = false;
            let longer = BitMove {
                captured: chain.captured | over,
                route: (chain.route << 2) | direction as u32,
                from: chain.from,
                to: landing.trailing_zeros() as u8,
            };
            if !V::MUST_JUMP {
                chains.push(longer);
            }
            self.extend_chain(longer, directions, chains);
        }
        if V::MUST_JUMP && is_finished {
            chains.push(chain);
        }
    }

    /// The squares that a jump or a chain visits.
    fn jump_path(&self, bit_move: BitMove) -> Move {
        let mut bit = u32::from(bit_move.from);
        let mut visited = ArrayVec::<Square, { Move::MAX_SQUARES }>::new();
        visited.push(square_of(bit));
        for jumps_left in (0..bit_move.captured.count_ones()).rev() {
            let direction = (bit_move.route >> (2 * jumps_left)) & 0b11;
            bit = (bit + 2 * self.rotations()[direction as usize]) % 64;
            visited.push(square_of(bit));
        }
        Move::jump(&visited)
    }
}

impl<V: Variant> Rules for Checkers<V> {
    type Move = BitMove;

    const DRAWS: DrawRules = V::PROFILE.draws;

    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn with_side(&self, side: Side) -> Self {
        if side == self.side {
            *self
        } else {
            Checkers { own: self.enemy, enemy: self.own, side, ..*self }
        }
    }

    #[inline(always)]
    fn each_move(&self, mut visit: impl FnMut(BitMove)) {
        if self.jumpers() != 0 {
            self.each_jump(&mut visit);
            if V::MUST_JUMP {
                return;
            }
        }
        let directions = if self.own_kings() == 0 { MAN_DIRECTIONS } else { KING_DIRECTIONS };
        for (steppers, rotation) in
            self.steppers().into_iter().zip(self.rotations()).take(directions)
        {
            for from in bits(steppers) {
                let to = (from + rotation) % 64;
                visit(BitMove { captured: 0, route: 0, from: from as u8, to: to as u8 });
            }
        }
    }

    #[inline(always)]
    fn can_move(&self) -> bool {
        self.steppers() != [0; 4] || self.jumpers() != 0
    }

    #[inline(always)]
    fn after(&self, bit_move: BitMove) -> Self {
        let from = 1u64 << bit_move.from;
        let to = 1u64 << bit_move.to;
        let mut kings = 0;
        if V::HAS_KINGS {
            let arrives_as_king = if self.kings & from != 0 { to } else { to & far_row(self.side) };
            kings = (self.kings & !(from | bit_move.captured)) | arrives_as_king;
        }
        Checkers {
            own: self.enemy ^ bit_move.captured,
            enemy: self.own ^ from ^ to,
            kings,
            side: !self.side,
            variant: self.variant,
        }
    }

    /// Only a king's step can be taken back.
    #[inline(always)]
    fn is_repeatable(&self, bit_move: BitMove) -> bool {
        bit_move.captured == 0 && self.own_kings() & (1 << bit_move.from) != 0
    }

    /// The variants share one TT, so their keys must differ.
    #[inline(always)]
    fn key(&self) -> u64 {
        let header = ((self.side as u64) << 40) | (u64::from(V::HAS_KINGS) << 41);
        let pieces = mix(mix(self.own | header) ^ self.enemy);
        if V::HAS_KINGS { mix(pieces ^ self.kings) } else { pieces }
    }

    #[inline]
    fn path(&self, bit_move: BitMove) -> Move {
        if bit_move.captured == 0 {
            Move::step(square_of(bit_move.from.into()), square_of(bit_move.to.into()))
        } else {
            self.jump_path(bit_move)
        }
    }
}
