//! From the engine's values to winning chances, and to words.

use crate::legacy::engine::ai::Value;
use crate::legacy::engine::{GameKind, Side};

/// How scores turn into results. Wins set in at `margin` and losses at minus that, each over about
/// `spread`; in between, the score says little.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    pub margin: f32,
    pub spread: f32,
}

impl Curve {
    /// Fitted to self-play by `overleap lab fit-chances`.
    fn of(kind: GameKind) -> Curve {
        let (margin, spread) = match kind {
            GameKind::Triangle => (0.0, 45.0),
            GameKind::Simple => (30.0, 25.0),
            GameKind::American => (50.0, 35.0),
        };
        Curve { margin, spread }
    }

    pub fn at(self, score: f32) -> f32 {
        ((score - self.margin) / self.spread)
            .tanh()
            .midpoint(((score + self.margin) / self.spread).tanh())
    }
}

/// The expected result, from -1 for a certain loss to 1 for a certain win.
pub fn chances(kind: GameKind, value: Value) -> f32 {
    match value {
        Value::Win(_) => 1.0,
        Value::Draw => 0.0,
        Value::Loss(_) => -1.0,
        Value::Estimate(score) => Curve::of(kind).at(score as f32),
    }
}

/// `value`, which is the mover's, as the first player sees it.
pub fn for_first(mover: Side, value: Value) -> Value {
    if mover == Side::First { value } else { -value }
}

/// "1 move", "12 moves": the winner's own moves in `plies`.
pub fn moves_in(plies: u16) -> String {
    let moves = plies.div_ceil(2);
    format!("{moves} move{}", if moves == 1 { "" } else { "s" })
}

/// "▲ wins in 12 moves", "drawn with best play", "Dark is better (+0.6)".
pub fn assessment(kind: GameKind, mover: Side, value: Value) -> String {
    let name = |is_mover| kind.side_name(if is_mover { mover } else { !mover });
    match value {
        Value::Win(0) | Value::Loss(0) => format!("{} has won", name(value == Value::Win(0))),
        Value::Win(plies) => format!("{} wins in {}", name(true), moves_in(plies)),
        Value::Loss(plies) => format!("{} wins in {}", name(false), moves_in(plies)),
        Value::Draw => "drawn with best play".to_owned(),
        Value::Estimate(score) => {
            let standing = match chances(kind, value).abs() {
                ..0.075 => return "about even".to_owned(),
                ..0.4 => "a little better",
                ..0.75 => "better",
                _ => "winning",
            };
            format!("{} is {standing} (+{:.1})", name(score > 0), score.abs() as f32 / 100.0)
        }
    }
}

/// A value in a few columns: "win 12", "draw", "+0.35".
pub fn brief(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("win {}", plies.div_ceil(2)),
        Value::Loss(plies) => format!("loss {}", plies.div_ceil(2)),
        Value::Draw => "draw".to_owned(),
        Value::Estimate(score) => format!("{:+.2}", score as f32 / 100.0),
    }
}
