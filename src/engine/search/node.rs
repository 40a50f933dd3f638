//! What the search needs to know of a game, and the nodes that it visits.

use super::ordering::RecentMoves;
use super::value::{Score, Value, WIN, Wdl};
use crate::engine::board::{Move, Rules};

pub trait Searchable: Rules {
    /// Tablebases, weights and solutions. Each is unpacked or worked out when it is first needed.
    type EvalData: Default + Send + Sync;

    const CAPTURES_ARE_FORCED: bool;

    fn captures(legal: Self::Move) -> u32;

    fn can_capture(&self) -> bool;

    /// The move's index in the history heuristic.
    fn history_index(&self, legal: Self::Move) -> usize;

    /// The value with best play and its distance to mate (DTM), if that is known. It ignores
    /// history.
    fn exact_value(&self, eval_data: &Self::EvalData) -> Option<Value>;

    /// Win, draw or loss with best play, ignoring history. It may be known where the DTM is not.
    #[inline(always)]
    fn wdl(&self, _eval_data: &Self::EvalData) -> Option<Wdl> {
        None
    }

    /// A win or a loss that counting spare moves proves. The distance is an upper bound.
    #[inline(always)]
    fn race_bound(&self) -> Option<Value> {
        None
    }
}

/// A static evaluation. Each thread of a search has its own.
pub trait Evaluate<P> {
    /// Hundredths of a man for the side to move, within `±MAX_ESTIMATE`.
    /// The same position must always get the same score.
    fn evaluate(&mut self, position: &P) -> Score;
}

/// Exchange evaluation: the pieces that the mover takes, less those that he loses, if both sides
/// capture for as long as they have to or gain by it.
pub fn exchange<P: Searchable>(position: &P) -> i32 {
    if !position.can_capture() {
        return 0;
    }
    let mut best = if P::CAPTURES_ARE_FORCED { i32::MIN } else { 0 };
    position.each_move(|legal| {
        if P::captures(legal) > 0 {
            best = best.max(P::captures(legal) as i32 - exchange(&position.after(legal)));
        }
    });
    best
}

/// How many plies back a repetition is looked for. No rule set's move-count rule goes further.
pub const REPETITION_PLIES: usize = 80;

/// A position in the search, with as much of its history as the draw rules need.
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
