//! What a search finds.

use super::value::{Score, Value};
use crate::engine::board::Move;

/// A principal variation: a move, the best play after it, and its value to the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    pub value: Value,
    /// In a proved draw, how many of the opponent's replies would lose.
    pub pitfalls: usize,
}

impl Line {
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    pub fn reply(&self) -> Option<Move> {
        self.moves.get(1).copied()
    }

    /// The key that lines are sorted by: greater is better.
    pub fn merit(&self) -> (Score, usize) {
        (self.value.score(), self.pitfalls)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Best first, and empty once the game is over.
    pub lines: Vec<Line>,
    /// 0 when the lines come from exact values.
    pub depth: i32,
    pub nodes: u64,
}

impl Analysis {
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }

    /// Replaces the lines that have the same first moves as those in `deeper`. The last of `deeper`
    /// becomes the best line.
    pub fn revise(&mut self, deeper: impl IntoIterator<Item = Line>) {
        for line in deeper {
            self.lines.retain(|known| known.first() != line.first());
            self.lines.insert(0, line);
        }
        self.lines[1..].sort_by_key(|line| std::cmp::Reverse(line.merit()));
    }

    pub fn line(&self, first: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.first() == first)
    }
}
