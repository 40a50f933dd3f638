//! The best move with a reason, and the opponent's threat. Reasons come from the engine's line.

use super::analyst::Analyst;
use super::assessment::{Assessment, chances};
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Value};
use crate::engine::sets::Position;

/// Chances below this count as lost, and those above `HOLDING` as not.
const LOST: f32 = -0.6;
const HOLDING: f32 = -0.3;
/// A move that leads the next by this much in chances stands out.
const CLEAR_GAP: f32 = 0.15;
/// A longer forced win is an assessment of the position, not a threat.
const LONGEST_THREAT: u16 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub best: Move,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    OnlyMove,
    WinsAtOnce,
    Wins { plies: u16, gain: Option<Gain> },
    HoldsOut { plies: u16 },
    Gains(Gain),
    OnlyDefence,
    Draws,
    Crowns,
    Plan(Idea, Assessment),
}

/// Material won, with the numbers of pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    /// By this very move.
    Takes(usize),
    /// By what it prepares.
    Wins(usize),
    Shot {
        given: usize,
        taken: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idea {
    Crowning,
    EvenTrade,
    Sacrifice,
    SmallestLoss,
    Strongest,
    OneOfSeveral,
}

/// Why a line is a poor choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refutation {
    pub reply: Option<Move>,
    pub pieces_lost: usize,
    pub assessment: Assessment,
}

/// The pieces that the mover gives and takes in the skirmish that opens a line.
#[derive(Clone, Copy)]
struct Exchange {
    given: usize,
    taken: usize,
}

impl Exchange {
    fn of(line: &Line) -> Exchange {
        let moves = &line.moves;
        // Two calm plies in a row end it, but a first move may prepare what follows.
        let is_calm = |ply: usize| moves.get(ply).is_none_or(|legal| legal.captures() == 0);
        let end = (1..moves.len()).find(|&ply| is_calm(ply) && is_calm(ply + 1));
        let skirmish = &moves[..end.unwrap_or(moves.len())];
        Exchange {
            given: skirmish.iter().skip(1).step_by(2).map(Move::captures).sum(),
            taken: skirmish.iter().step_by(2).map(Move::captures).sum(),
        }
    }

    fn net_loss(self) -> usize {
        self.given.saturating_sub(self.taken)
    }
}

fn gain(line: &Line) -> Option<Gain> {
    let Exchange { given, taken } = Exchange::of(line);
    if taken <= given {
        None
    } else if given > 0 {
        Some(Gain::Shot { given, taken })
    } else if line.first().captures() > 0 {
        Some(Gain::Takes(taken))
    } else {
        Some(Gain::Wins(taken))
    }
}

/// `None` once the game is over. `analysis` must score every move.
pub fn advise(position: &Position, analysis: &Analysis) -> Option<Advice> {
    let (best, others) = analysis.lines.split_first()?;
    Some(Advice { best: best.first(), reason: reason(position, best, others) })
}

fn reason(position: &Position, best: &Line, others: &[Line]) -> Reason {
    let Some(runner_up) = others.first() else { return Reason::OnlyMove };
    let kind = position.kind();
    let outlook = chances(kind, best.value);
    let next_outlook = chances(kind, runner_up.value);
    match (best.value, gain(best)) {
        (Value::Win(1), _) => return Reason::WinsAtOnce,
        (Value::Win(plies), gain) => return Reason::Wins { plies, gain },
        (Value::Loss(plies), _) => return Reason::HoldsOut { plies },
        (_, Some(gain)) => return Reason::Gains(gain),
        _ if next_outlook <= LOST && outlook > HOLDING => return Reason::OnlyDefence,
        (Value::Draw, _) => return Reason::Draws,
        (Value::Estimate(_), None) => {}
    }
    let Exchange { given, taken } = Exchange::of(best);
    let idea = if position.crowns(best.first()) {
        Idea::Crowning
    } else if given > 0 && given == taken {
        Idea::EvenTrade
    } else if given > taken && outlook > HOLDING {
        Idea::Sacrifice
    } else if others.iter().all(|line| Exchange::of(line).net_loss() > given) {
        Idea::SmallestLoss
    } else if outlook - next_outlook >= CLEAR_GAP {
        Idea::Strongest
    } else {
        Idea::OneOfSeveral
    };
    Reason::Plan(idea, Assessment::of(kind, position.side(), best.value))
}

/// What the opponent would gain if it were his turn now, if anything.
pub fn threat(game: &Game, analyst: &Analyst) -> Option<Advice> {
    let passed = game.position().with_side(!game.side());
    let analysis = analyst.study(&Game::new(passed));
    let best = analysis.best()?;
    let reason = match (best.value, gain(best)) {
        (Value::Win(1), _) => Reason::WinsAtOnce,
        (Value::Win(plies @ ..=LONGEST_THREAT), _) => Reason::Wins { plies, gain: None },
        (_, Some(gain)) => Reason::Gains(gain),
        _ if passed.crowns(best.first()) => Reason::Crowns,
        _ => return None,
    };
    Some(Advice { best: best.first(), reason })
}

pub fn refutation(position: &Position, line: &Line) -> Refutation {
    Refutation {
        reply: line.reply(),
        pieces_lost: Exchange::of(line).net_loss(),
        assessment: Assessment::of(position.kind(), position.side(), line.value),
    }
}
