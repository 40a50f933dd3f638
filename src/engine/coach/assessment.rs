//! From the engine's values to winning chances, and to who stands better.

use crate::engine::board::Side;
use crate::engine::search::{Score, Value};
use crate::engine::sets::GameKind;

/// Chances within this of zero count as even.
pub const EVEN: f32 = 0.05;
pub const CLEARLY_BETTER: f32 = 0.15;
/// Chances from here up count as winning.
pub const WINNING: f32 = 0.5;

/// The expected result, from -1 for a certain loss to 1 for a certain win.
pub fn chances(kind: GameKind, value: Value) -> f32 {
    match value {
        Value::Win(_) | Value::EventualWin(_) => 1.0,
        Value::Draw => 0.0,
        Value::Loss(_) | Value::EventualLoss(_) => -1.0,
        Value::Estimate(score) => (score as f32 / kind.profile().chances_spread).tanh(),
    }
}

/// `value`, which is the mover's, as the first player sees it.
pub fn for_first(mover: Side, value: Value) -> Value {
    if mover == Side::First { value } else { -value }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assessment {
    HasWon(Side),
    WinsIn {
        side: Side,
        plies: u16,
    },
    /// A proved win, at no known distance.
    Wins(Side),
    Drawn,
    Even,
    Ahead {
        side: Side,
        lead: Lead,
        score: Score,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    Slight,
    Clear,
    Winning,
}

impl Assessment {
    /// Assesses `value`, which is the mover's.
    pub fn of(kind: GameKind, mover: Side, value: Value) -> Assessment {
        let side = if value.score() > 0 { mover } else { !mover };
        match value {
            Value::Win(0) | Value::Loss(0) => Assessment::HasWon(side),
            Value::Win(plies) | Value::Loss(plies) => Assessment::WinsIn { side, plies },
            Value::EventualWin(_) | Value::EventualLoss(_) => Assessment::Wins(side),
            Value::Draw => Assessment::Drawn,
            Value::Estimate(score) => {
                let lead = match chances(kind, value).abs() {
                    ..EVEN => return Assessment::Even,
                    ..CLEARLY_BETTER => Lead::Slight,
                    ..WINNING => Lead::Clear,
                    _ => Lead::Winning,
                };
                Assessment::Ahead { side, lead, score: score.abs() }
            }
        }
    }
}
