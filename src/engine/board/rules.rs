//! Sides, outcomes, draw rules, and the `Rules` trait that searches run on.

use arrayvec::ArrayVec;

use super::draws::DrawRules;
use super::moves::Move;
use super::outcome::Termination;
use super::side::Side;

/// Twelve kings have 48 steps at most, and the board holds fewer jump routes than this.
pub const MAX_MOVES: usize = 128;

/// Lives on the stack, so generating moves never allocates.
pub type MoveList<M> = ArrayVec<M, MAX_MOVES>;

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
