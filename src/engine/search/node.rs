//! A position in the search, with as much of its history as the draw rules need.

use super::ordering::RecentMoves;
use super::searchable::Searchable;
use super::value::{Score, Value, WIN};
use crate::engine::board::Move;

/// How many plies back a repetition is looked for. No rule set's move-count rule goes further.
pub const REPETITION_PLIES: usize = 80;

#[derive(Clone, Copy)]
pub struct Node<P> {
    pub position: P,
    /// The distance from the root.
    pub ply: usize,
    /// Quiet plies: repeatable moves in a row, for the move-count rule.
    pub quiet: u32,
    pub recent: RecentMoves,
}

impl<P: Searchable> Node<P> {
    #[inline(always)]
    pub fn child(&self, legal: P::Move) -> Node<P> {
        Node {
            position: self.position.after(legal),
            ply: self.ply + 1,
            quiet: if self.position.is_repeatable(legal) { self.quiet + 1 } else { 0 },
            recent: self.recent.then(self.position.history_index(legal)),
        }
    }

    /// The mate score of a side that has lost at this node.
    #[inline(always)]
    pub fn lost(&self) -> Score {
        self.ply as Score - WIN
    }

    /// Whether an exact value holds here, though it ignores the quiet plies so far.
    #[inline(always)]
    pub fn can_trust(&self, exact: Value) -> bool {
        self.quiet == 0
            || exact.plies().is_none_or(|plies| P::DRAWS.leaves_time_for(plies.into(), self.quiet))
    }
}

/// The position to search.
#[derive(Clone)]
pub struct Root<P> {
    pub node: Node<P>,
    /// The keys of the positions that led here, ending with this one's.
    pub(super) keys: Vec<u64>,
    /// Root moves that are not to be searched.
    pub excluded: Vec<Move>,
}

impl<P: Searchable> Root<P> {
    pub fn new(position: P) -> Root<P> {
        let node = Node { position, ply: 0, quiet: 0, recent: RecentMoves::default() };
        Root { node, keys: vec![position.key()], excluded: Vec::new() }
    }

    pub fn play(&mut self, legal: P::Move) {
        self.node = Node { ply: 0, ..self.node.child(legal) };
        self.keys.push(self.node.position.key());
    }

    /// Leaves in the history only the positions that would be drawn if they came again.
    pub fn forget_single_occurrences(&mut self) {
        let all = self.keys.clone();
        let earlier = all.len() - 1;
        for key in &mut self.keys[..earlier] {
            if all.iter().filter(|&other| other == key).count() == 1 {
                *key = !*key;
            }
        }
    }

    pub fn position(&self) -> &P {
        &self.node.position
    }
}
