//! The best move with a reason, and the opponent's threat.

use super::analyst::Analyst;
use super::ideas::{self, Idea, Reason};
use super::verdict::model_line;
use crate::engine::ai::Budget;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Value};
use crate::engine::sets::Position;

/// For a hint or a threat. It counts nodes, so that the same position always gets the same answer.
pub const BUDGET: Budget = Budget::Nodes(300_000);

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub position: Position,
    pub best: Line,
    pub why: Why,
    /// The position's value, which in a bad position may be above that of `best`.
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Why {
    OnlyMove,
    Because(Reason),
    /// Every other move is proved to lose.
    OnlyDefence,
    /// Every other move gives a piece away.
    OnlySafeMove,
    /// Every move loses against the best play.
    HoldsOut,
    /// There is no plain reason, and only the line to show.
    Unexplained,
}

impl Advice {
    /// The best line of `analysis`, which must score every move. `None` once the game is over.
    pub fn of(position: &Position, analysis: &Analysis) -> Option<Advice> {
        let best = model_line(position, analysis)?;
        let others: Vec<&Line> = analysis.lines.iter().filter(|&line| line != best).collect();
        let why = if others.is_empty() {
            Why::OnlyMove
        } else if let Some(reason) = ideas::find(position, &best.moves, best.value) {
            Why::Because(reason)
        } else if best.value.is_lost() {
            Why::HoldsOut
        } else if others.iter().all(|other| other.value.is_lost()) {
            Why::OnlyDefence
        } else if position.safe_moves() == [best.first()] {
            Why::OnlySafeMove
        } else {
            Why::Unexplained
        };
        Some(Advice { position: *position, best: best.clone(), why, value: analysis.best()?.value })
    }

    pub fn reason(&self) -> Option<&Reason> {
        if let Why::Because(reason) = &self.why { Some(reason) } else { None }
    }

    /// The move, and as much of what follows as is worth playing out.
    pub fn moves(&self) -> Vec<Move> {
        let sample = || ideas::sample(&self.position, &self.best.moves);
        self.reason().map_or_else(sample, |reason| reason.moves.clone())
    }
}

/// The best move and why. `None` once the game is over.
pub fn advise(game: &Game, analyst: &Analyst) -> Option<Advice> {
    Advice::of(game.position(), &analyst.analyse_afresh(game))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Threat {
    /// What the opponent could do if it were his turn now.
    Next(Reason),
    /// The mover has to make this jump, and the opponent's answer gains.
    AfterJump(Move, Reason),
}

/// The opponent's threat, found by a null move. A compulsory jump cannot be passed, so the threat
/// is then what follows the jump.
pub fn threat(game: &Game, analyst: &Analyst) -> Option<Threat> {
    let position = game.position();
    if !position.compelled().is_empty() {
        let best = analyst.analyse_afresh(game).best()?.clone();
        return Some(Threat::AfterJump(best.first(), ideas::find_answer(position, &best)?));
    }
    let passed = position.with_side(!game.side());
    let best = analyst.analyse_afresh(&Game::new(passed)).best()?.clone();
    let reason = ideas::find(&passed, &best.moves, best.value).filter(is_pressing);
    reason.or_else(|| ideas::jump(&passed)).map(Threat::Next)
}

/// A standing advantage is no threat, and nor is a king that is several moves away.
fn is_pressing(reason: &Reason) -> bool {
    const MOST_PLIES: usize = 3;
    match reason.idea {
        Idea::Wins { .. }
        | Idea::Takes(_)
        | Idea::Jumps
        | Idea::Shot { .. }
        | Idea::Fork
        | Idea::Trap
        | Idea::Block
        | Idea::Runner => true,
        Idea::Breakthrough => reason.moves.len() <= MOST_PLIES,
        _ => false,
    }
}
