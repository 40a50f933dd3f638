//! Who stands better, and by how much.

use super::games::side;
use super::grammar::MOVE;
use super::players::PlayerNames;
use crate::engine::coach::assessment::{Assessment, Lead};
use crate::engine::search::Value;
use crate::engine::sets::IdeaFamily;
use crate::engine::{Position, Side};

/// The winner's own moves in `plies`.
fn winners_moves(plies: u16) -> usize {
    plies.div_ceil(2).into()
}

fn is_race(names: &PlayerNames) -> bool {
    names.kind.profile().ideas == IdeaFamily::SpareSteps
}

/// `standing`, and the score if there is one: "Dark is better (+0.6)".
pub fn with_score(names: &PlayerNames, assessment: Assessment) -> String {
    match assessment {
        Assessment::Ahead { score, .. } => {
            format!("{} (+{:.1})", standing(names, assessment), score as f32 / 100.0)
        }
        _ => standing(names, assessment),
    }
}

/// "▲ wins in 12 moves", "It is about even", "You are better".
pub fn standing(names: &PlayerNames, assessment: Assessment) -> String {
    match assessment {
        Assessment::HasWon(winner) => format!("{} won", names.does(winner, "has", "have")),
        Assessment::WinsIn { side: winner, plies } => {
            // A race is proved by counting, which gives only the latest that it can end.
            let when = if is_race(names) { "within" } else { "in" };
            let moves = MOVE.counted(winners_moves(plies));
            format!("{} {when} {moves}", names.does(winner, "wins", "win"))
        }
        Assessment::Wins(winner) => format!("{} with best play", names.does(winner, "wins", "win")),
        Assessment::Drawn => "It is drawn with best play".to_owned(),
        Assessment::Even => "It is about even".to_owned(),
        Assessment::Ahead { side: leader, lead, .. } => {
            let standing = match lead {
                Lead::Slight => "a little better",
                Lead::Clear => "better",
                Lead::Winning => "winning",
            };
            format!("{} {standing}", names.does(leader, "is", "are"))
        }
    }
}

/// How `loser` will lose, in a game where the board does not make that plain.
pub fn way_of_losing(names: &PlayerNames, loser: Side) -> Option<String> {
    is_race(names).then(|| format!("{} will run out of moves first.", names.name(loser)))
}

/// `with_score` as a sentence, and the reason for a win if it needs one.
pub fn in_full(names: &PlayerNames, assessment: Assessment) -> String {
    let reason = match assessment {
        Assessment::WinsIn { side: winner, .. } => way_of_losing(names, !winner),
        _ => None,
    };
    let reason = reason.map(|reason| format!(" {reason}")).unwrap_or_default();
    format!("{}.{reason}", with_score(names, assessment))
}

/// `in_full`, of a `value` to the side to move in `position`.
pub fn of_value(names: &PlayerNames, position: &Position, value: Value) -> String {
    in_full(names, Assessment::of(position.kind(), position.side(), value))
}

/// "Safe moves: 5 for you, 7 for Light." `None` unless running out of them is how the game is lost.
pub fn safe_moves(names: &PlayerNames, position: &Position) -> Option<String> {
    let count = |side| {
        format!("{} for {}", position.with_side(side).safe_moves().len(), names.object(side))
    };
    (is_race(names) && position.outcome().is_none())
        .then(|| format!("Safe moves: {}, {}.", count(position.side()), count(!position.side())))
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
