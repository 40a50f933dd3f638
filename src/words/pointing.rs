//! The coach without notation. Each sentence goes with arrows and marks on the board.

use super::assessment::way_of_losing;
use super::coach::{self, outlook};
use super::games::side;
use super::grammar::number;
use super::ideas::{self, Naming, piece};
use super::players::PlayerNames;
use crate::engine::coach::hint::{Advice, Threat};
use crate::engine::coach::ideas::{Fault, Idea, Reason};
use crate::engine::coach::review::Judged;
use crate::engine::game::Turn;
use crate::engine::{Game, Move, Position};

pub const LOOKING: &str = "Looking...";

pub fn offer_to_show(key: &str) -> String {
    format!("{key} shows what follows.")
}

/// Heads each caption of a line that is being played out.
pub fn place_in_line(ply: usize, plies: usize) -> String {
    format!("What if, {ply} of {plies}:")
}

pub fn clause(names: &PlayerNames, reason: &Reason) -> String {
    ideas::clause(reason, names, Naming::ByMark)
}

/// The first stage of a hint, which marks only the piece.
pub fn piece_hint(position: &Position, key: &str) -> String {
    format!("Try the marked {}. {key} shows the move.", piece(position).one)
}

/// "Jump along the arrow."
pub fn follow_arrow(position: &Position, suggested: Move) -> String {
    match suggested.captures() {
        _ if suggested.is_placement() => {
            format!("Place a new {} at the arrow.", side(position.kind(), position.side()))
        }
        0 => "Step along the arrow.".to_owned(),
        _ => "Jump along the arrow.".to_owned(),
    }
}

/// Why the best move is best.
pub fn why(names: &PlayerNames, advice: &Advice) -> String {
    let (position, best) = (&advice.position, advice.best.first());
    let is_open_to_jump = position.after(best).is_some_and(|next| next.best_jump().is_some());
    coach::plain_why(names, advice, Naming::ByMark).unwrap_or_else(|| {
        if advice.best.value.is_won() {
            "It can force a win.".to_owned()
        } else if position.safe_moves().is_empty() {
            "No move is safe here, and this one looks best.".to_owned()
        } else if position.gives_away(best) {
            let offered = piece(position).spelled(position.net_gain(best).unsigned_abs() as usize);
            format!("It looks best, though it offers {offered}.")
        } else if is_open_to_jump {
            "It looks best, and any jump can be answered.".to_owned()
        } else {
            "It is safe, and looks best.".to_owned()
        }
    })
}

/// "Light jumps twice", "you step".
fn deed(names: &PlayerNames, position: &Position, played: Move) -> String {
    let mover = position.side();
    let [theirs, yours] = match played.captures() {
        _ if played.is_placement() => ["places a piece", "place a piece"],
        0 => ["steps", "step"],
        _ => ["jumps", "jump"],
    };
    let times = match played.captures() {
        0 | 1 => String::new(),
        2 => " twice".to_owned(),
        count => format!(" {} times", number(count)),
    };
    format!("{} {}{times}", names.object(mover), if names.is_you(mover) { yours } else { theirs })
}

pub fn then(names: &PlayerNames, position: &Position, reply: Move) -> String {
    format!("Then {}, here.", deed(names, position, reply))
}

/// What the opponent's idea does to the other side.
fn harm(names: &PlayerNames, reason: &Reason) -> String {
    let (position, victim) = (&reason.position, !reason.position.side());
    let (name, first) = (names.name(victim), reason.moves[0]);
    let is_free_jump = first.captures() > 0 && !position.exposes(first);
    let loses = |count| {
        format!("{} {}", names.does(victim, "loses", "lose"), piece(position).spelled(count))
    };
    match reason.idea {
        // More men are jumped than are sure to stay lost.
        Idea::Takes(count) if count < first.captures() => {
            format!("{} for good, and perhaps more.", loses(count))
        }
        Idea::Takes(count) => format!("{}.", loses(count)),
        Idea::Shot { given, taken } => format!("{} in the end.", loses(taken - given)),
        Idea::Gains(count) => format!("{} a few moves on.", loses(count)),
        Idea::Jumps if is_free_jump => format!("{name} cannot jump back."),
        Idea::Jumps if position.net_gain(first) > 0 => {
            format!(
                "{name} can jump back, but still {} more.",
                if names.is_you(victim) { "lose" } else { "loses" }
            )
        }
        Idea::Wins { plies: 2.. } if is_free_jump => {
            format!("{name} cannot jump back, and will lose.")
        }
        _ => format!("That {}.", clause(names, reason)),
    }
}

/// A sentence or two.
pub fn threat(names: &PlayerNames, position: &Position, threat: Option<&Threat>) -> Vec<String> {
    match threat {
        Some(Threat::Next(reason)) => {
            let kind = if reason.moves[0].captures() > 0 { "jump" } else { "move" };
            let threatens = names.does(!position.side(), "threatens", "threaten");
            vec![format!("{threatens} this {kind}."), format!("It {}.", clause(names, reason))]
        }
        Some(Threat::AfterJump(_, answer)) => {
            let reply = then(names, &answer.position, answer.moves[0]);
            vec![format!("You must jump. {reply}"), harm(names, answer)]
        }
        None => vec![coach::no_threat(names, position)],
    }
}

/// What follows an explained move, said once it is on the board and the reply is drawn.
pub fn refutation(names: &PlayerNames, judged: &Judged) -> Vec<String> {
    let mover = judged.side();
    let reply =
        judged.before.after(judged.played.first()).zip(judged.refutation().first().copied());
    let reply = reply.map(|(after, reply)| then(names, &after, reply));
    let result = match &judged.fault {
        Some(Fault::Allows(reason)) => harm(names, reason),
        Some(Fault::BackRow(_)) => {
            format!("The back row is open, so {} can crown.", names.object(!mover))
        }
        Some(Fault::Cramped { plies: 2, safe_moves }) => {
            format!(
                "{} {} left.",
                names.does(mover, "has", "have"),
                coach::few_safe_moves(*safe_moves)
            )
        }
        Some(Fault::Cramped { .. }) => {
            format!("{} may soon run short of safe moves.", names.name(mover))
        }
        Some(Fault::Repeats) => "The game can go round in circles, to a draw.".to_owned(),
        Some(Fault::TradesIntoDraw { .. }) => "A trade can leave a drawn ending.".to_owned(),
        Some(Fault::Misses(_) | Fault::RunsAhead) | None => {
            stakes(names, judged).unwrap_or_else(|| outlook(names, &judged.before, &judged.played))
        }
    };
    reply.into_iter().chain([result]).collect()
}

/// What a move has done to a result that is proved.
pub fn stakes(names: &PlayerNames, judged: &Judged) -> Option<String> {
    let (kept, left, mover) = (judged.best.value, judged.played.value, judged.side());
    if left.is_lost() && kept.is_lost() {
        judged.before.is_solvable().then(|| "Another move holds out longer.".to_owned())
    } else if left.is_lost() {
        let way = way_of_losing(names, mover).map(|way| format!(" {way}")).unwrap_or_default();
        Some(format!("Now {} can force a win.{way}", names.object(!mover)))
    } else {
        (kept.is_won() && left.is_proved() && !left.is_won())
            .then(|| "The win slips away.".to_owned())
    }
}

/// "Move 7: you stepped along the arrow."
pub fn what_was_played(names: &PlayerNames, judged: &Judged) -> String {
    let played = judged.played.first();
    let deed = match played.captures() {
        _ if played.is_placement() => "placed a piece at",
        0 => "stepped along",
        _ => "jumped along",
    };
    format!("Move {}: {} {deed} the arrow.", judged.move_number(), names.object(judged.side()))
}

/// What can be said against an explained move before its answer is shown.
pub fn objection(names: &PlayerNames, judged: &Judged) -> String {
    let has_missed_jump =
        judged.best.first().captures() > 0 && judged.played.first().captures() == 0;
    let is_jumped = judged.refutation().first().is_some_and(|reply| reply.captures() > 0)
        && (judged.answer().is_some() || judged.before.gives_away(judged.played.first()));
    match &judged.fault {
        Some(Fault::Misses(reason)) => format!("A better move {}.", clause(names, reason)),
        Some(Fault::RunsAhead) => "The front piece runs too far from help.".to_owned(),
        Some(Fault::Cramped { safe_moves, .. }) => {
            format!("That can soon leave {}.", coach::few_safe_moves(*safe_moves))
        }
        _ if has_missed_jump => "There was a jump to make.".to_owned(),
        _ if is_jumped && judged.before.exposes(judged.played.first()) => {
            "It lands where it can be jumped.".to_owned()
        }
        _ if is_jumped => format!("That leaves a {} to be jumped.", piece(&judged.before).one),
        _ => "There was a better move.".to_owned(),
    }
}

/// The caption of a move in a line that is being played out.
pub fn caption(names: &PlayerNames, Turn { before, played }: Turn) -> String {
    let mover = before.side();
    let does = |theirs, yours| names.does(mover, theirs, yours);
    let taken = piece(before).spelled(played.captures());
    match played.captures() {
        _ if before.crowns(played) => format!("{} a king.", does("makes", "make")),
        1.. if !before.compelled().is_empty() => {
            format!("{} must jump, taking {taken}.", names.name(mover))
        }
        1.. => format!("{}, taking {taken}.", does("jumps", "jump")),
        _ if before.safe_moves().is_empty() => {
            format!("With no safe move, {}.", deed(names, before, played))
        }
        _ if before.best_jump().is_some() => {
            format!("Jumping is no better, so {}.", deed(names, before, played))
        }
        _ if played.is_placement() => format!("{} a new piece.", does("places", "place")),
        _ if before.exposes(played) && before.gives_away(played) => {
            format!("{} into a jump.", does("steps", "step"))
        }
        _ if before.exposes(played) => format!("{} up, ready to jump back.", does("steps", "step")),
        _ => format!("{} here.", does("steps", "step")),
    }
}

/// What `line` has come to. `owed` is the pieces that were taken by the move just before it.
pub fn upshot(names: &PlayerNames, line: &Game, owed: usize) -> Option<String> {
    if let Some(outcome) = line.outcome() {
        return Some(super::moves::reason_in_full(names, outcome));
    }
    let first = line.start().side();
    let taken_by = |side| -> usize {
        line.turns()
            .filter(|turn| turn.before.side() == side)
            .map(|turn| turn.played.captures())
            .sum()
    };
    let (own, other) = (taken_by(first), taken_by(!first) + owed);
    let winner = if own > other { first } else { !first };
    let net = piece(line.start()).spelled(own.abs_diff(other));
    (own != other).then(|| format!("{} won {net} in all.", names.does(winner, "has", "have")))
}
