//! What every rule set provides, and the vocabulary that they share.

use std::fmt;
use std::ops::Not;

use arrayvec::ArrayVec;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// ▲ or Dark.
    First,
    /// ■ or Light.
    Second,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub king: bool,
}

/// A square, counted from 0. Notation counts from 1.
pub type Square = u8;

/// Twelve kings have 48 steps at most, and the board holds fewer jump routes than this.
pub const MAX_MOVES: usize = 128;

/// Lives on the stack, so generating moves never allocates.
pub type MoveList<M> = ArrayVec<M, MAX_MOVES>;

/// A position under one rule set. It has no history: draws belong to `Game`.
pub trait Rules: Copy + Eq + Send + Sync {
    /// The rule set's own compact move.
    type Move: Copy + Eq + Send;

    fn side(&self) -> Side;

    /// Visits every legal move in a fixed order. A finished game has none.
    fn each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after `legal`, which must come from `each_move`.
    fn after(&self, legal: Self::Move) -> Self;

    /// A well-mixed hash, side to move included.
    fn key(&self) -> u64;

    /// The squares that `legal` visits.
    fn path(&self, legal: Self::Move) -> Move;

    /// The legal move with this path.
    fn find(&self, path: Move) -> Option<Self::Move> {
        let mut found = None;
        self.each_move(|legal| {
            found = found.or_else(|| (self.path(legal) == path).then_some(legal))
        });
        found
    }

    fn count_moves(&self) -> u64 {
        let mut count = 0;
        self.each_move(|_| count += 1);
        count
    }

    /// Fills a list in place. Returning one copies all of its room, which shows in a search.
    #[inline(always)]
    fn list_moves(&self, moves: &mut MoveList<Self::Move>) {
        self.each_move(|legal| moves.push(legal));
    }

    fn moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.list_moves(&mut moves);
        moves
    }
}

/// A move of any game as plain data: the squares that a player picks, in order.
/// A placement has one square; a step or a jump has its origin and every landing square.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    squares: [Square; Move::MAX_SQUARES],
    len: u8,
    jumps: bool,
}

impl Move {
    /// A king can take nine pieces at once.
    pub const MAX_SQUARES: usize = 10;

    pub(super) fn new(visited: &[Square], jumps: bool) -> Move {
        let mut squares = [0; Move::MAX_SQUARES];
        squares[..visited.len()].copy_from_slice(visited);
        Move { squares, len: visited.len() as u8, jumps }
    }

    pub fn squares(&self) -> &[Square] {
        &self.squares[..usize::from(self.len)]
    }

    pub fn origin(&self) -> Square {
        self.squares[0]
    }

    pub fn destination(&self) -> Square {
        self.squares[usize::from(self.len) - 1]
    }

    pub fn is_placement(&self) -> bool {
        self.len == 1
    }

    /// How many pieces it takes.
    pub fn captures(&self) -> usize {
        if self.jumps { usize::from(self.len) - 1 } else { 0 }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.squares().iter().map(|s| (s + 1).to_string()).collect();
        let prefix = if self.is_placement() { "@" } else { "" };
        f.pad(&format!("{prefix}{}", numbers.join(if self.jumps { "x" } else { "-" })))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// A bijective scramble, for position keys and seeds.
#[inline(always)]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word = (word ^ (word >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word ^ (word >> 32)
}
