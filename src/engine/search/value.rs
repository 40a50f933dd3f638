//! What a position is worth to the side to move.

use std::ops::Neg;

/// Hundredths of a man, or a distance to the end near `±WIN`.
pub type Score = i32;

pub const WIN: Score = 30_000;
/// Scores beyond this are proved.
pub const PROVED: Score = WIN - 2_000;
/// No evaluation goes beyond this.
pub const MAX_ESTIMATE: Score = 3_000;

/// Only `Estimate` is a guess; the others are proved, with the distance in plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u16),
    Draw,
    Loss(u16),
    Estimate(Score),
}

impl Value {
    pub fn from_score(score: Score) -> Value {
        if score >= PROVED {
            Value::Win((WIN - score) as u16)
        } else if score <= -PROVED {
            Value::Loss((WIN + score) as u16)
        } else {
            Value::Estimate(score)
        }
    }

    /// Orders values: faster wins and slower losses are better.
    pub fn score(self) -> Score {
        match self {
            Value::Win(plies) => WIN - Score::from(plies),
            Value::Draw => 0,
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

    pub fn is_proved(self) -> bool {
        !matches!(self, Value::Estimate(_))
    }

    /// The distance to a proved win or loss.
    pub fn plies(self) -> Option<u16> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            _ => None,
        }
    }

    /// Tables store 0 for a draw, and otherwise the distance plus one: even distances are losses.
    pub fn from_table(entry: u16) -> Value {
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
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(plies),
            Value::Estimate(score) => Value::Estimate(-score),
        }
    }
}
