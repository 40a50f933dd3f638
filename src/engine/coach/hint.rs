//! The best move with a reason, and the opponent's threat.

use super::analyst::Analyst;
use super::assessment::{HOLDING, LOST, chances};
use super::ideas::{self, Idea, Reason};
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line};
use crate::engine::sets::Position;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub best: Line,
    pub why: Why,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Why {
    OnlyMove,
    Because(Reason),
    /// Every other move loses.
    OnlyDefence,
    /// Every move loses against the best play.
    HoldsOut,
    /// There is no plain reason, and only the line to show.
    Unexplained,
}

impl Advice {
    pub fn reason(&self) -> Option<&Reason> {
        if let Why::Because(reason) = &self.why { Some(reason) } else { None }
    }
}

/// The best move and why. `None` once the game is over. `analysis` must score every move.
pub fn advise(position: &Position, analysis: &Analysis) -> Option<Advice> {
    let (best, others) = analysis.lines.split_first()?;
    let line_chances = |line: &Line| chances(position.kind(), line.value);
    let reason = || {
        ideas::find(position, &best.moves, best.value)
            .or_else(|| ideas::rescue(position, &best.moves))
    };
    let why = match others.first() {
        None => Why::OnlyMove,
        Some(_) if best.value.is_lost() => Why::HoldsOut,
        Some(next) => {
            let is_only_defence = line_chances(next) <= LOST && line_chances(best) > HOLDING;
            reason().map_or(
                if is_only_defence { Why::OnlyDefence } else { Why::Unexplained },
                Why::Because,
            )
        }
    };
    Some(Advice { best: best.clone(), why })
}

#[derive(Clone, Debug, PartialEq)]
pub enum Threat {
    /// What the opponent would do if it were his turn now.
    Next(Reason),
    /// The mover has to make this jump, and the opponent's answer gains.
    AfterJump(Move, Reason),
}

/// The opponent's threat, found by a null move. A compulsory jump cannot be passed, so the threat
/// is then what follows the jump.
pub fn threat(game: &Game, analyst: &Analyst) -> Option<Threat> {
    let position = game.position();
    if !position.compelled().is_empty() {
        let best = analyst.analyse(game).best()?.clone();
        let answer = ideas::find(
            &position.after(best.first())?,
            &best.moves[1..],
            best.value.one_ply_later(),
        )?;
        let gain = match answer.idea {
            Idea::Takes(taken) => taken,
            Idea::Shot { given, taken } => taken - given,
            _ => return None,
        };
        return (gain > best.first().captures()).then(|| Threat::AfterJump(best.first(), answer));
    }
    let passed = position.with_side(!game.side());
    let best = analyst.analyse(&Game::new(passed)).best()?.clone();
    ideas::find(&passed, &best.moves, best.value).filter(is_pressing).map(Threat::Next)
}

/// A standing advantage is no threat, and nor is a king that is several moves away.
fn is_pressing(reason: &Reason) -> bool {
    const MOST_PLIES: usize = 3;
    match reason.idea {
        Idea::Wins { .. }
        | Idea::Takes(_)
        | Idea::Shot { .. }
        | Idea::Fork
        | Idea::Trap
        | Idea::Block
        | Idea::Runner => true,
        Idea::Breakthrough => reason.moves.len() <= MOST_PLIES,
        _ => false,
    }
}
