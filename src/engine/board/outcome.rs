//! How a game ended.

use super::side::Side;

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
