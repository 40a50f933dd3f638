//! Scores, values and lines: what a search finds.

use std::ops::Neg;

use super::wdl::Wdl;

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
