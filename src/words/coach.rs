//! Assessments, hints and threats.

use super::games::{game, side};
use super::grammar::{MOVE, number};
use crate::engine::coach::assessment::{Assessment, Lead};
use crate::engine::coach::hint::{self, Advice, Gain, Idea, Reason};
use crate::engine::search::{Line, Value};
use crate::engine::{GameKind, Move, Position};

/// The winner's own moves in `plies`.
fn winners_moves(plies: u16) -> usize {
    plies.div_ceil(2).into()
}

fn moves_in(plies: u16) -> String {
    MOVE.counted(winners_moves(plies))
}

/// "▲ wins in 12 moves", "drawn with best play", "Dark is better (+0.6)".
pub fn assessment(kind: GameKind, assessment: Assessment) -> String {
    match assessment {
        Assessment::HasWon(winner) => format!("{} has won", side(kind, winner)),
        Assessment::WinsIn { side: winner, plies } => {
            format!("{} wins in {}", side(kind, winner), moves_in(plies))
        }
        Assessment::Drawn => "drawn with best play".to_owned(),
        Assessment::Even => "about even".to_owned(),
        Assessment::Ahead { side: leader, lead, score } => {
            let standing = match lead {
                Lead::Slight => "a little better",
                Lead::Clear => "better",
                Lead::Winning => "winning",
            };
            format!("{} is {standing} (+{:.1})", side(kind, leader), score as f32 / 100.0)
        }
    }
}

/// The assessment of `value`, which is to the side to move in `position`.
pub fn value_in(position: &Position, value: Value) -> String {
    assessment(position.kind(), Assessment::of(position.kind(), position.side(), value))
}

/// A value in a few columns: "win 12", "draw", "+0.35".
pub fn brief(value: Value) -> String {
    match value {
        Value::Win(plies) => format!("win {}", winners_moves(plies)),
        Value::Loss(plies) => format!("loss {}", winners_moves(plies)),
        Value::Draw => "draw".to_owned(),
        Value::Estimate(score) => format!("{:+.2}", score as f32 / 100.0),
    }
}

fn gain(kind: GameKind, gain: Gain) -> String {
    let piece = game(kind).piece;
    match gain {
        Gain::Takes(taken) => format!("takes {}", piece.spelled(taken)),
        Gain::Wins(taken) => format!("wins {}", piece.spelled(taken)),
        Gain::Shot { given, taken } => {
            format!("gives {} and takes {}", piece.spelled(given), number(taken))
        }
    }
}

fn idea(idea: Idea) -> &'static str {
    match idea {
        Idea::Crowning => "makes a king",
        Idea::EvenTrade => "trades evenly",
        Idea::Sacrifice => "gives up material for a better position",
        Idea::SmallestLoss => "every other move loses more material",
        Idea::Strongest => "clearly the strongest move",
        Idea::OneOfSeveral => "a sound move, with others nearly as good",
    }
}

/// A clause: "gives one man and takes two".
pub fn reason(kind: GameKind, reason: Reason) -> String {
    match reason {
        Reason::OnlyMove => "the only legal move".to_owned(),
        Reason::WinsAtOnce => "wins the game".to_owned(),
        Reason::Wins { plies, gain: None } => format!("wins in {}", moves_in(plies)),
        Reason::Wins { plies, gain: Some(won) } => {
            format!("{}, and wins in {}", gain(kind, won), moves_in(plies))
        }
        Reason::HoldsOut { plies } => {
            format!("holds out longest, though best play wins against it in {}", moves_in(plies))
        }
        Reason::Gains(won) => gain(kind, won),
        Reason::OnlyDefence => "the only move that doesn't lose".to_owned(),
        Reason::Draws => assessment(kind, Assessment::Drawn),
        Reason::Crowns => idea(Idea::Crowning).to_owned(),
        Reason::Plan(plan, outlook) => format!("{}; {}", idea(plan), assessment(kind, outlook)),
    }
}

/// The first half of a hint: only the piece.
pub fn nudge(best: Move) -> String {
    format!("Hint: look at square {}.", best.origin())
}

pub fn bare_hint(best: Move) -> String {
    format!("Hint: {best}.")
}

pub fn hint(kind: GameKind, advice: &Advice) -> String {
    format!("Hint: {}, {}.", advice.best, reason(kind, advice.reason))
}

/// "Light threatens 22x15, which takes one man."
pub fn threat(position: &Position, threat: Option<&Advice>) -> String {
    let kind = position.kind();
    let opponent = side(kind, !position.side());
    match threat {
        Some(threat) => {
            format!("{opponent} threatens {}, which {}.", threat.best, reason(kind, threat.reason))
        }
        None => format!("{opponent} has no immediate threat."),
    }
}

/// Why `line` is a poor choice in `position`: "after 22-18, Light wins in 4 moves".
pub fn refutation(position: &Position, line: &Line) -> String {
    let kind = position.kind();
    let refutation = hint::refutation(position, line);
    let mut verdict = assessment(kind, refutation.assessment);
    if matches!(refutation.assessment, Assessment::Drawn | Assessment::Even) {
        verdict = format!("it is {verdict}");
    }
    match (refutation.reply, refutation.pieces_lost) {
        (None, _) => verdict,
        (Some(reply), 0) => format!("after {reply}, {verdict}"),
        (Some(reply), lost) => {
            format!("{reply} wins {}, and {verdict}", game(kind).piece.spelled(lost))
        }
    }
}

/// "Not 28-24: 19x28 wins one man, and Light wins in 1 move."
pub fn wrong_try(position: &Position, line: &Line) -> String {
    format!("Not {}: {}.", line.first(), refutation(position, line))
}
