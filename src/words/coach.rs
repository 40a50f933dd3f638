//! Assessments, hints and threats.

use super::games::side;
use super::grammar::MOVE;
use super::ideas;
use crate::engine::coach::assessment::{Assessment, Lead};
use crate::engine::coach::hint::{Advice, Threat, Why};
use crate::engine::coach::ideas::Fault;
use crate::engine::search::{Line, Value};
use crate::engine::{GameKind, Move, Position};

/// How many replies are shown for a move that has no explanation.
const SHOWN_REPLIES: usize = 4;

/// The winner's own moves in `plies`.
fn winners_moves(plies: u16) -> usize {
    plies.div_ceil(2).into()
}

fn moves_in(plies: u16) -> String {
    MOVE.counted(winners_moves(plies))
}

/// `standing`, and the score if there is one: "Dark is better (+0.6)".
pub fn assessment(kind: GameKind, assessment: Assessment) -> String {
    match assessment {
        Assessment::Ahead { score, .. } => {
            format!("{} (+{:.1})", standing(kind, assessment), score as f32 / 100.0)
        }
        _ => standing(kind, assessment),
    }
}

/// "▲ wins in 12 moves", "drawn with best play", "Dark is better".
fn standing(kind: GameKind, assessment: Assessment) -> String {
    match assessment {
        Assessment::HasWon(winner) => format!("{} has won", side(kind, winner)),
        Assessment::WinsIn { side: winner, plies } => {
            format!("{} wins in {}", side(kind, winner), moves_in(plies))
        }
        Assessment::Wins(winner) => format!("{} wins with best play", side(kind, winner)),
        Assessment::Drawn => "drawn with best play".to_owned(),
        Assessment::Even => "about even".to_owned(),
        Assessment::Ahead { side: leader, lead, .. } => {
            let standing = match lead {
                Lead::Slight => "a little better",
                Lead::Clear => "better",
                Lead::Winning => "winning",
            };
            format!("{} is {standing}", side(kind, leader))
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
        Value::EventualWin(_) => "win".to_owned(),
        Value::EventualLoss(_) => "loss".to_owned(),
        Value::Draw => "draw".to_owned(),
        Value::Estimate(score) => format!("{:+.2}", score as f32 / 100.0),
    }
}

/// Like `brief`, for whoever it favours: "Light +1.30", "▲ wins 12".
pub fn brief_with_side(position: &Position, value: Value) -> String {
    let favoured = if value.score() > 0 { position.side() } else { !position.side() };
    let name = side(position.kind(), favoured);
    match value {
        Value::Win(plies) | Value::Loss(plies) => format!("{name} wins {}", winners_moves(plies)),
        Value::EventualWin(_) | Value::EventualLoss(_) => format!("{name} wins"),
        Value::Draw => brief(value),
        Value::Estimate(0) => "level".to_owned(),
        Value::Estimate(score) => format!("{name} {}", brief(Value::Estimate(score.abs()))),
    }
}

/// The first stage of a hint, which names only the piece.
pub fn piece_hint(best: Move) -> String {
    format!("Hint: look at square {}.", best.origin())
}

pub fn move_hint(best: Move) -> String {
    format!("Hint: {best}.")
}

/// How the game stands after `line`, as a clause with no figures or brackets: "it is about even".
pub fn outlook(position: &Position, line: &Line) -> String {
    match Assessment::of(position.kind(), position.side(), line.value) {
        level @ (Assessment::Drawn | Assessment::Even) => {
            format!("it is {}", standing(position.kind(), level))
        }
        other => standing(position.kind(), other),
    }
}

/// For a move with no plain reason: "Play might go 22-18 15x22 25x18, and it is about even."
pub fn continuation(position: &Position, line: &Line) -> String {
    match &line.moves[1..line.moves.len().min(1 + SHOWN_REPLIES)] {
        [] => format!("Then {}.", outlook(position, line)),
        replies => {
            format!("Play might go {}, and {}.", Move::list(replies), outlook(position, line))
        }
    }
}

/// Why the best move is best, as a sentence or two.
pub fn why(position: &Position, advice: &Advice) -> String {
    match &advice.why {
        Why::OnlyMove => "It is the only legal move.".to_owned(),
        Why::Because(reason) => format!("It {}.", ideas::deed_in_full(reason)),
        Why::OnlyDefence => "Every other move loses.".to_owned(),
        Why::HoldsOut => format!(
            "It is hard from here, but {} may still slip.",
            side(position.kind(), !position.side())
        ),
        Why::Unexplained => continuation(position, &advice.best),
    }
}

pub fn hint(position: &Position, advice: &Advice) -> String {
    format!("Hint: {}. {}", advice.best.first(), why(position, advice))
}

/// "Light threatens 22x15, which takes the man on 18."
pub fn threat(position: &Position, threat: Option<&Threat>) -> String {
    let opponent = side(position.kind(), !position.side());
    match threat {
        Some(Threat::Next(reason)) => format!(
            "{opponent} threatens {}, which {}.",
            reason.moves[0],
            ideas::deed_in_full(reason)
        ),
        Some(Threat::AfterJump(jump, answer)) => {
            format!(
                "You must jump, and {opponent} answers {jump} with {}, which {}.",
                answer.moves[0],
                ideas::deed(answer)
            )
        }
        None => format!("{opponent} has no immediate threat."),
    }
}

/// What is wrong with `line`, as a sentence.
pub fn why_wrong(position: &Position, line: &Line, fault: Option<&Fault>) -> String {
    fault.map_or_else(
        || continuation(position, line),
        |fault| format!("It {}.", ideas::fault(fault, &line.moves)),
    )
}

/// "Not 28-24. It allows 19x28, which wins the game." It does not give the right move away.
pub fn wrong_try(position: &Position, line: &Line, fault: Option<&Fault>) -> String {
    format!(
        "Not {}. {}",
        line.first(),
        why_wrong(position, line, fault.filter(|fault| !matches!(fault, Fault::Misses(_))))
    )
}
