//! What a move can be for, and the replay of a line in which that is looked for.

use strum::EnumDiscriminants;

use crate::engine::board::{Move, Square};
use crate::engine::sets::Position;

/// What a move achieves. A `Theme` is an idea without its numbers.
#[derive(Clone, Copy, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(
    name(Theme),
    derive(PartialOrd, Ord, strum::EnumString),
    strum(serialize_all = "kebab-case")
)]
pub enum Idea {
    /// A win within a few moves.
    Wins {
        plies: u16,
    },
    /// This very move takes so many pieces for nothing.
    Takes(usize),
    Shot {
        given: usize,
        taken: usize,
    },
    Fork,
    Trap,
    /// Zugzwang: the opponent has to move, and every move loses something.
    Squeeze,
    /// The opposition: in a level ending, the opponent is the one who has to give way.
    TheMove,
    /// So many pieces are won a few moves on, in some other way.
    Gains(usize),
    /// A man gets through to be crowned.
    Breakthrough,
    /// An even exchange by the side that is ahead.
    Trade,
    Rescue,
    /// A man gets past all who could stop him.
    Runner,
    Block,
    SpareSteps {
        own: usize,
        enemy: usize,
    },
    /// On a row, the opponent runs out of spare moves first.
    MustStep,
    /// On a row, there are pieces enough behind the front one to win a run of exchanges.
    Support,
    /// On a row, the front pieces are locked, and the opponent runs out of moves.
    Blockade,
    /// On a row, nothing can stop the front piece.
    Race,
}

/// An idea in a position, with what to draw there.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub idea: Idea,
    /// The position whose mover has the idea.
    pub position: Position,
    /// As much of the line as it takes to show the idea. Never empty.
    pub moves: Vec<Move>,
    /// The pieces that the idea is aimed at, where they stand in `position`.
    pub targets: Vec<Square>,
    /// The square that the idea is about, if that is not a target's.
    pub spot: Option<Square>,
}

impl Reason {
    pub fn motif(&self) -> Theme {
        self.idea.into()
    }
}
