//! How a step below `master` falls short, in the ways that people do.

use crate::engine::search::Score;

pub const HANDICAPPED_STEPS: usize = 19;

/// Which of a rule set's two evaluations judges positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Handcrafted,
    Nnue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Manner {
    /// Leans towards the moves that help the opponent.
    Lenient,
    Plain,
    /// Knows how kings finish off fewer pieces.
    Schooled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    pub manner: Manner,
    /// About how many nodes are searched for a move.
    pub nodes: u64,
    /// The largest error in a move's score.
    pub eval_noise: Score,
    /// The percentage of sacrifices, chains and backward jumps that are overlooked in the tree.
    pub oversight: u8,
    /// The percentage of moves that are checked for leaving a piece to be taken.
    pub care: u8,
}

impl Handicap {
    pub const fn new(
        manner: Manner,
        nodes: u64,
        eval_noise: Score,
        oversight: u8,
        care: u8,
    ) -> Handicap {
        Handicap { manner, nodes, eval_noise, oversight, care }
    }
}

/// How each level below `master` is weakened, from level 1 up, as tuned by matches between them.
pub type Ladder = [Handicap; HANDICAPPED_STEPS];
