//! A result as a record gives it.

use crate::engine::board::{Outcome, Side};
use crate::engine::text::DASHES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won(Side),
    Drawn,
    Open,
}

impl GameResult {
    pub const TAG: &str = "Result";

    pub fn of(outcome: Option<Outcome>) -> GameResult {
        match outcome {
            None => GameResult::Open,
            Some(Outcome { winner: None, .. }) => GameResult::Drawn,
            Some(Outcome { winner: Some(side), .. }) => GameResult::Won(side),
        }
    }

    /// Some files give two points for a win.
    pub fn read(text: &str) -> Option<GameResult> {
        match text.trim().replace(DASHES, "-").as_str() {
            "1-0" | "2-0" => Some(GameResult::Won(Side::First)),
            "0-1" | "0-2" => Some(GameResult::Won(Side::Second)),
            "1/2-1/2" | "½-½" | "1-1" => Some(GameResult::Drawn),
            "*" | "0-0" => Some(GameResult::Open),
            _ => None,
        }
    }

    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::Won(side) => Some(side),
            GameResult::Drawn | GameResult::Open => None,
        }
    }

    pub fn notation(self) -> &'static str {
        match self {
            GameResult::Won(Side::First) => "1-0",
            GameResult::Won(Side::Second) => "0-1",
            GameResult::Drawn => "1/2-1/2",
            GameResult::Open => "*",
        }
    }
}
