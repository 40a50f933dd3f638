//! How a level below `master` falls short, in the ways that people do.

use crate::engine::search::Score;

/// Which of a rule set's two evaluations judges positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    RulesOfThumb,
    Learned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    /// How many plies it looks ahead when it takes care.
    pub sight: i32,
    /// How it judges when it takes care.
    pub evaluation: Evaluation,
    /// On this share of its turns, in hundredths, it only glances, and judges by rules of thumb.
    pub haste: i32,
    /// How many plies a glance covers. At 0 it sees its own move, but not the capture in reply.
    pub glance: i32,
    /// The most by which it misjudges a move.
    pub vagueness: Score,
}

/// From `beginner` to `expert`. The figures are set by matches between neighbours.
pub type Ladder = [Handicap; 5];
