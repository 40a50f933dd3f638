//! The coach in notation, for plain mode, the study board and files: hints, threats and faults.

use super::assessment::{safe_moves, standing};
use super::grammar::{MOVE, number};
use super::ideas::{self, Naming};
use super::players::PlayerNames;
use crate::engine::coach::assessment::Assessment;
use crate::engine::coach::hint::{Advice, Threat, Why};
use crate::engine::coach::ideas::{Claim, Fault, Reason, sample};
use crate::engine::coach::review::Judged;
use crate::engine::search::Line;
use crate::engine::{Move, Position};

/// How the game stands after `line`, as a sentence with no figures or brackets.
pub fn outlook(names: &PlayerNames, position: &Position, line: &Line) -> String {
    format!("{}.", standing(names, Assessment::of(position.kind(), position.side(), line.value)))
}

/// For a move with no plain reason: "Play might go 22-18 15x22 25x18. It is about even."
fn continuation(names: &PlayerNames, position: &Position, line: &Line) -> String {
    let outlook = outlook(names, position, line);
    match &sample(position, &line.moves)[1..] {
        [] => outlook,
        replies => format!("Play might go {}. {outlook}", Move::list(replies)),
    }
}

/// Why the best move is best, where that needs no moves. `None` if there is no plain reason.
pub(super) fn plain_why(names: &PlayerNames, advice: &Advice, naming: Naming) -> Option<String> {
    Some(match &advice.why {
        Why::OnlyMove => "It is the only legal move.".to_owned(),
        Why::Because(reason) => format!("It {}.", ideas::clause(reason, names, naming)),
        Why::OnlyDefence => "Every other move loses.".to_owned(),
        Why::OnlySafeMove => "It is the only safe move.".to_owned(),
        Why::HoldsOut => {
            format!("It is hard from here, but {} may slip.", names.object(!advice.position.side()))
        }
        Why::Unexplained => return None,
    })
}

/// Why the best move is best, as a sentence or two.
pub fn why(names: &PlayerNames, advice: &Advice) -> String {
    match advice.reason() {
        Some(reason) => format!("It {}.", idea_with_moves(names, reason)),
        None => plain_why(names, advice, Naming::BySquare)
            .unwrap_or_else(|| continuation(names, &advice.position, &advice.best)),
    }
}

pub fn hint(names: &PlayerNames, advice: &Advice) -> String {
    let counts = safe_moves(names, &advice.position).map(|counts| format!(" {counts}"));
    format!("Hint: {}. {}{}", advice.best.first(), why(names, advice), counts.unwrap_or_default())
}

pub(super) fn no_threat(names: &PlayerNames, position: &Position) -> String {
    format!("{} no immediate threat.", names.does(!position.side(), "has", "have"))
}

/// "Light threatens 22x15, which wins the man on 18."
pub fn threat(names: &PlayerNames, position: &Position, threat: Option<&Threat>) -> String {
    let opponent = names.name(!position.side());
    match threat {
        Some(Threat::Next(reason)) => {
            let idea = idea_with_moves(names, reason);
            format!("{opponent} threatens {}, which {idea}.", reason.moves[0])
        }
        Some(Threat::AfterJump(jump, answer)) => format!(
            "You must jump, and {opponent} answers {jump} with {}, which {}.",
            answer.moves[0],
            ideas::clause(answer, names, Naming::BySquare)
        ),
        None => no_threat(names, position),
    }
}

/// "no safe move", "just two safe moves".
pub(super) fn few_safe_moves(count: usize) -> String {
    if count == 0 {
        "no safe move".to_owned()
    } else {
        format!("just {} safe {}", number(count), MOVE.form(count))
    }
}

/// What is wrong with an explained move, as a sentence or two.
pub fn why_wrong(names: &PlayerNames, judged: &Judged) -> String {
    let replies = Move::list(&judged.refutation());
    let clause = match &judged.fault {
        None => return continuation(names, &judged.before, &judged.played),
        Some(Fault::Allows(reason)) => {
            format!("allows {}, which {}", reason.moves[0], idea_with_moves(names, reason))
        }
        Some(Fault::Misses(reason)) => {
            format!("misses {}, which {}", reason.moves[0], idea_with_moves(names, reason))
        }
        Some(Fault::BackRow(_)) => {
            format!("opens the back row, and {} can crown: {replies}", names.object(!judged.side()))
        }
        Some(Fault::RunsAhead) => format!("leaves the front piece without help: {replies}"),
        Some(Fault::Repeats) => "makes no progress, and lets the game be drawn".to_owned(),
        Some(Fault::TradesIntoDraw { .. }) => {
            format!("lets pieces be traded into a drawn ending: {replies}")
        }
        Some(Fault::Cramped { safe_moves, plies }) => {
            let replies = Move::list(&judged.refutation()[..plies - 1]);
            format!("leaves {} after {replies}", few_safe_moves(*safe_moves))
        }
    };
    format!("It {clause}.")
}

/// "Not 28-24. It allows 19x28, which wins the game." It does not give the right move away.
pub fn wrong_try(names: &PlayerNames, judged: &Judged) -> String {
    let why = match judged.fault {
        Some(Fault::Misses(_)) => continuation(names, &judged.before, &judged.played),
        _ => why_wrong(names, judged),
    };
    format!("Not {}. {why}", judged.played.first())
}

/// The idea's clause, and the moves that bring it about: "gives one man to take two: 14-18 23x14
/// 9x18x25".
fn idea_with_moves(names: &PlayerNames, reason: &Reason) -> String {
    let clause = ideas::clause(reason, names, Naming::BySquare);
    match &reason.moves[..] {
        moves @ [_, _, ..] if reason.claim != Claim::Evident => {
            format!("{clause}: {}", Move::list(moves))
        }
        _ => clause,
    }
}
