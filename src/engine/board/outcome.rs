//! How a game ended.

use super::side::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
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
    pub ending: Ending,
}

impl Outcome {
    pub fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome { winner: Some(winner), ending }
    }

    pub fn draw(ending: Ending) -> Outcome {
        Outcome { winner: None, ending }
    }
}
