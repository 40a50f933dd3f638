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
    /// It leans towards the moves that help its opponent.
    Lenient,
    Plain,
    /// It knows how kings finish off fewer pieces.
    Schooled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handicap {
    pub manner: Manner,
    /// Its horizon: about how many positions it looks at for a move.
    pub nodes: u64,
    /// The most by which it misjudges a move.
    pub eval_noise: Score,
    /// Of the sacrifices, chains and backward jumps in the lines ahead, the hundredths that it misses.
    pub oversight: u8,
    /// Of its moves, the hundredths for which it makes sure that no piece can simply be taken.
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

/// From step 1 up. The figures are set by matches between neighbours.
pub type Ladder = [Handicap; HANDICAPPED_STEPS];
