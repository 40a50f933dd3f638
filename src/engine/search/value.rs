//! Scores, values and lines: what a search finds.

use std::ops::Neg;

use crate::engine::board::Move;

/// Win, draw or loss (WDL) for the side to move with best play, without a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    /// Indexed by discriminant.
    pub const ALL: [Wdl; 3] = [Wdl::Loss, Wdl::Draw, Wdl::Win];
}

/// The same position, seen by the other side.
impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        match self {
            Wdl::Loss => Wdl::Win,
            Wdl::Draw => Wdl::Draw,
            Wdl::Win => Wdl::Loss,
        }
    }
}

/// Hundredths of a man, or a distance to the end near `±WIN`.
pub type Score = i32;

pub const WIN: Score = 30_000;
/// Scores from here up are mate scores, which count the plies to the end.
const MIN_MATE_SCORE: Score = WIN - 2_000;
/// A WDL win, at no known distance, scores this, give or take an estimate.
pub const WDL_WIN: Score = 24_000;
/// Scores beyond this are proved.
pub const PROVED: Score = 20_000;
/// No evaluation goes beyond this.
pub const MAX_ESTIMATE: Score = 3_000;

/// Only `Estimate` is a guess; the others are proved. `Win` and `Loss` have the distance in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u16),
    /// From the WDL tablebase, which has no distances. A win that looks easier has a larger number.
    EventualWin(Score),
    Draw,
    EventualLoss(Score),
    Loss(u16),
    Estimate(Score),
}

impl Value {
    pub fn from_score(score: Score) -> Value {
        match score {
            ..0 => -Value::from_score(-score),
            0..PROVED => Value::Estimate(score),
            PROVED..MIN_MATE_SCORE => Value::EventualWin(score - WDL_WIN),
            MIN_MATE_SCORE.. => Value::Win((WIN - score) as u16),
        }
    }

    /// Orders values: faster wins and slower losses are better.
    pub fn score(self) -> Score {
        match self {
            Value::Win(plies) => WIN - Score::from(plies),
            Value::EventualWin(ease) => WDL_WIN + ease,
            Value::Draw => 0,
            Value::EventualLoss(ease) => -WDL_WIN - ease,
            Value::Loss(plies) => Score::from(plies) - WIN,
            Value::Estimate(score) => score,
        }
    }

    /// The value to the opponent, once the first move of a line with this value has been played.
    pub fn one_ply_later(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies.saturating_sub(1)),
            Value::Loss(plies) => Value::Win(plies.saturating_sub(1)),
            other => -other,
        }
    }

    /// The value to the player who moved into this position.
    pub fn one_ply_earlier(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Loss(plies) => Value::Win(plies + 1),
            other => -other,
        }
    }

    /// `None` for an estimate.
    pub fn wdl(self) -> Option<Wdl> {
        match self {
            Value::Win(_) | Value::EventualWin(_) => Some(Wdl::Win),
            Value::Draw => Some(Wdl::Draw),
            Value::Loss(_) | Value::EventualLoss(_) => Some(Wdl::Loss),
            Value::Estimate(_) => None,
        }
    }

    pub fn is_proved(self) -> bool {
        self.wdl().is_some()
    }

    pub fn is_won(self) -> bool {
        self.wdl() == Some(Wdl::Win)
    }

    pub fn is_lost(self) -> bool {
        self.wdl() == Some(Wdl::Loss)
    }

    /// The distance to a proved win or loss, where it is known.
    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            _ => None,
        }
    }

    /// Decodes a DTM entry: 0 is a draw, and any other is the distance plus one. Even distances are
    /// losses.
    pub fn from_dtm_entry(entry: u16) -> Value {
        match entry.checked_sub(1) {
            None => Value::Draw,
            Some(plies) if plies % 2 == 0 => Value::Loss(plies),
            Some(plies) => Value::Win(plies),
        }
    }
}

/// The same position, seen by the other side.
impl Neg for Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies),
            Value::EventualWin(ease) => Value::EventualLoss(ease),
            Value::Draw => Value::Draw,
            Value::EventualLoss(ease) => Value::EventualWin(ease),
            Value::Loss(plies) => Value::Win(plies),
            Value::Estimate(score) => Value::Estimate(-score),
        }
    }
}

/// A principal variation: a move, the best play after it, and its value to the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    pub value: Value,
    /// In a proved draw, how many of the opponent's replies would lose.
    pub losing_replies: usize,
}

impl Line {
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    pub fn reply(&self) -> Option<Move> {
        self.moves.get(1).copied()
    }

    /// The key that lines are sorted by: greater is better.
    pub fn sort_key(&self) -> (Score, usize) {
        (self.value.score(), self.losing_replies)
    }
}

/// A stable sort by `Line::sort_key`.
pub fn sort_best_first(lines: &mut [Line]) {
    lines.sort_by_key(|line| std::cmp::Reverse(line.sort_key()));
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
        sort_best_first(&mut self.lines[1..]);
    }

    pub fn line(&self, first: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.first() == first)
    }
}
