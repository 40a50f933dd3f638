//! One position in a game's tree.

use super::notes::Notes;
use crate::engine::board::Move;
use crate::engine::sets::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub(super) usize);

/// How a position was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Move),
    /// The start, or `/FEN "..."/` in mid-game.
    SetUp,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub step: Step,
    pub position: Position,
    pub notes: Notes,
    /// The ways on from here. The first continues the line, and the rest are variations.
    pub children: Vec<NodeId>,
    /// Which of them the cursor takes when it goes forwards.
    pub(super) chosen: usize,
    /// Repeatable moves in a row.
    pub(super) quiet: u32,
    /// How often this position has come up on the way here, this time included.
    pub(super) occurrences: u32,
    /// Where the game ended here, the twin that holds the moves which had been undone.
    pub(super) cut_off: Option<NodeId>,
}

impl Node {
    pub(super) fn set_up(position: Position) -> Node {
        Node {
            step: Step::SetUp,
            position,
            notes: Notes::default(),
            children: Vec::new(),
            chosen: 0,
            quiet: 0,
            occurrences: 1,
            cut_off: None,
        }
    }

    /// The same step to the same position, with nothing written on it or played after it.
    pub(super) fn twin(&self) -> Node {
        let Node { step, position, quiet, occurrences, .. } = *self;
        Node { step, quiet, occurrences, ..Node::set_up(position) }
    }

    pub(super) fn is_twin_of(&self, other: &Node) -> bool {
        (self.step, self.position) == (other.step, other.position)
    }

    pub fn played(&self) -> Option<Move> {
        match self.step {
            Step::Move(played) => Some(played),
            Step::SetUp => None,
        }
    }
}
