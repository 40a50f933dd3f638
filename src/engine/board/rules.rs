//! Sides, outcomes, draw rules, and the `Rules` trait that searches run on.

use std::ops::Not;

use smallvec::SmallVec;

use super::moves::Move;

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
    pub is_king: bool,
}

impl Piece {
    pub const fn man(side: Side) -> Piece {
        Piece { side, is_king: false }
    }

    pub const fn king(side: Side) -> Piece {
        Piece { side, is_king: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    FarEnd,
    NoPieces,
    NoMoves,
    Resignation,
    Time,
    /// A program gave no legal move.
    Forfeit,
    Repetition,
    NoProgress,
    Agreement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub termination: Termination,
}

impl Outcome {
    pub fn win(winner: Side, termination: Termination) -> Outcome {
        Outcome { winner: Some(winner), termination }
    }

    pub fn draw(termination: Termination) -> Outcome {
        Outcome { winner: None, termination }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DrawRules {
    /// Repetition: a position that comes up this often is drawn.
    pub occurrences: Option<u32>,
    /// The move-count rule: this many quiet plies (repeatable moves in a row) are a draw.
    pub quiet_plies: Option<u32>,
    pub by_agreement: bool,
}

impl DrawRules {
    /// The draw that is due after `quiet` repeatable moves, in a position that has come up
    /// `occurrences` times.
    #[inline(always)]
    pub fn due(self, quiet: u32, occurrences: u32) -> Option<Termination> {
        if self.occurrences.is_some_and(|limit| occurrences >= limit) {
            Some(Termination::Repetition)
        } else if self.quiet_plies.is_some_and(|limit| quiet >= limit) {
            Some(Termination::NoProgress)
        } else {
            None
        }
    }

    /// Whether a win `plies` away must come before the quiet plies run out.
    #[inline(always)]
    pub fn leaves_time_for(self, plies: u32, quiet: u32) -> bool {
        self.quiet_plies.is_none_or(|limit| quiet + plies <= limit)
    }
}

/// Twelve kings have 48 steps at most, and the board holds fewer jump routes than this.
pub const MAX_MOVES: usize = 128;

/// Lives on the stack, so generating moves never allocates. `ArrayVec`'s `push` is not inlined.
pub type MoveList<M> = SmallVec<[M; MAX_MOVES]>;

/// A position under one rule set, without the game's history.
pub trait Rules: Copy + Eq + Send + Sync {
    /// The rule set's own compact move.
    type Move: Copy + Eq + Send;

    const DRAWS: DrawRules;

    fn side(&self) -> Side;

    /// The same board, with `side` to move.
    fn with_side(&self, side: Side) -> Self;

    /// Visits every legal move in a fixed order. A finished game has none.
    fn each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after `legal`, which must come from `each_move`.
    fn after(&self, legal: Self::Move) -> Self;

    /// Whether a position from before `legal` could come up again after it.
    fn is_repeatable(&self, legal: Self::Move) -> bool;

    /// A well-mixed hash, side to move included.
    fn key(&self) -> u64;

    /// The squares that `legal` visits.
    fn path(&self, legal: Self::Move) -> Move;

    /// The legal move with this path.
    fn find(&self, path: Move) -> Option<Self::Move> {
        let mut found = None;
        self.each_move(|legal| {
            if found.is_none() && self.path(legal) == path {
                found = Some(legal);
            }
        });
        found
    }

    #[inline]
    fn can_move(&self) -> bool {
        let mut found = false;
        self.each_move(|_| found = true);
        found
    }

    /// Fills a list in place. Returning one copies its whole capacity, which slows the search.
    #[inline(always)]
    fn list_moves(&self, moves: &mut MoveList<Self::Move>) {
        self.each_move(|legal| moves.push(legal));
    }

    fn moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.list_moves(&mut moves);
        moves
    }

    /// The draw that this history brings about. A side without a move has lost instead.
    #[inline(always)]
    fn draw(&self, quiet: u32, occurrences: u32) -> Option<Termination> {
        Self::DRAWS.due(quiet, occurrences).filter(|_| self.can_move())
    }
}

/// Perft: counts the move sequences of exactly `depth` plies, to check a move generator.
pub fn perft<P: Rules>(position: &P, depth: u32) -> u64 {
    let mut count = 0;
    match depth {
        0 => count = 1,
        1 => position.each_move(|_| count += 1),
        _ => position.each_move(|legal| count += perft(&position.after(legal), depth - 1)),
    }
    count
}
