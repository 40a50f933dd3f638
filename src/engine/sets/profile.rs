//! What a rule set says about itself: its names, traits, handicaps and curve of winning chances.

use super::curve::WinCurve;
use super::handicap::Ladder;
use crate::engine::board::{DrawRules, Side};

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
    pub jumps_are_compulsory: bool,
    pub draws: DrawRules,
    /// The openings, one a line, with tabs between: the moves, `deck` if tournaments deal it, and
    /// any name.
    pub openings: Option<&'static str>,
    pub ladder: Ladder,
    pub curve: WinCurve,
    /// Whether estimates foretell results well enough to mark a move by.
    pub estimates_can_judge: bool,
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
