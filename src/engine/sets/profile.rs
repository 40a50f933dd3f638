//! What a rule set says about itself: its names, traits, handicaps and curve of winning chances.

use crate::engine::board::{DrawRules, Side};
use crate::engine::search::Score;

#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// The name on the command line and in files.
    pub name: &'static str,
    pub short_name: &'static str,
    /// Names that several games share, and which are therefore ambiguous.
    pub family_names: &'static [&'static str],
    /// The game's number in PDN's `GameType` tag, if it has one.
    pub game_type: Option<u32>,
    /// `None` if the board has one size.
    pub widths: Option<Widths>,
    pub tokens: Tokens,
    pub has_kings: bool,
    /// It has enough first moves for a match to start its games from different openings.
    pub varies_match_openings: bool,
    pub jumps_are_compulsory: bool,
    pub draws: DrawRules,
    /// The openings, one a line, with tabs between: the moves, `deck` if tournaments deal it, and
    /// any name.
    pub openings: Option<&'static str>,
    pub ladder: Ladder,
    /// An estimate's winning chances are `tanh(score / chances_spread)`. `overleap lab fit-chances`
    /// fits it to games at the lower and middle levels.
    pub chances_spread: f32,
    /// Whether estimates foretell results well enough to mark a move by.
    pub estimates_can_judge: bool,
    pub ideas: IdeaFamily,
    pub programming_exercise: Option<ProgrammingExercise>,
}

/// The ideas that the coach looks for in a game, beyond captures and quick wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdeaFamily {
    /// Two columns meet on one row: who must step, who jumps last, blockades and races.
    Row,
    /// Men run out of moves: forks, traps and squeezes, and blocks, runners and spare steps.
    SpareSteps,
    /// Men are crowned: forks, traps and squeezes, and breakthroughs, trades and having the move.
    Kings,
}

/// A programming exercise whose functions a Python file may implement, to play or referee a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgrammingExercise {
    Triangle,
    SimpleCheckers,
}

/// A row may have from one square up to `most`.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub usual: usize,
    pub most: usize,
    /// How a game on a row of this width ends.
    pub best_play: fn(usize) -> BestPlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BestPlay {
    Wins(Side),
    Draws,
    /// Nobody has worked it out.
    Unknown,
}

/// What a game's pieces look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tokens {
    /// ▲ and ■.
    Shapes,
    Discs,
}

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
    Plain,
    /// Knows how kings finish off fewer pieces.
    KnowsKingEndings,
}

/// How a level below `master` falls short, in the ways that people do.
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
    /// The percentage of moves that are chosen to help the opponent.
    pub leniency: u8,
}

impl Handicap {
    pub const fn new(
        manner: Manner,
        nodes: u64,
        eval_noise: Score,
        oversight: u8,
        care: u8,
    ) -> Handicap {
        Handicap { manner, nodes, eval_noise, oversight, care, leniency: 0 }
    }

    pub const fn lenient(self, leniency: u8) -> Handicap {
        Handicap { leniency, ..self }
    }
}

/// How each level below `master` is weakened, from level 1 up, as tuned by matches between them.
pub type Ladder = [Handicap; HANDICAPPED_STEPS];
