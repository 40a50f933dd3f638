//! What the coach says: assessments, hints, threats, and the reasons for and against a move.

use super::games::{game, side};
use super::grammar::{MOVE, PIECE, STEP, listed, number};
use crate::engine::coach::assessment::{Assessment, Lead};
use crate::engine::coach::hint::{Advice, Threat, Why};
use crate::engine::coach::ideas::{Fault, Idea, Motif, Reason};
use crate::engine::search::{Line, Value};
use crate::engine::{GameKind, Move, Position, Square};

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
        Why::Because(reason) => format!("It {}.", idea_with_moves(reason)),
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
        Some(Threat::Next(reason)) => {
            format!("{opponent} threatens {}, which {}.", reason.moves[0], idea_with_moves(reason))
        }
        Some(Threat::AfterJump(jump, answer)) => {
            format!(
                "You must jump, and {opponent} answers {jump} with {}, which {}.",
                answer.moves[0],
                idea_clause(answer)
            )
        }
        None => format!("{opponent} has no immediate threat."),
    }
}

/// What is wrong with `line`, as a sentence.
pub fn why_wrong(position: &Position, line: &Line, fault: Option<&Fault>) -> String {
    fault.map_or_else(
        || continuation(position, line),
        |fault| format!("It {}.", fault_clause(fault, &line.moves)),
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

/// "the man on 14", "the men on 14 and 23", "the king on 1".
fn targets(Reason { position, targets, .. }: &Reason) -> String {
    let is_king = |&square: &Square| position.piece(square).is_some_and(|piece| piece.is_king);
    let noun = match targets[..] {
        [only] if is_king(&only) => "king",
        [_] => game(position.kind()).piece.one,
        _ if targets.iter().any(is_king) => PIECE.many,
        _ => game(position.kind()).piece.many,
    };
    format!("the {noun} on {}", listed(targets))
}

/// What the first move does, as a clause: "gives one man and takes two".
pub fn idea_clause(reason: &Reason) -> String {
    let kind = reason.position.kind();
    let has_kings_on_board = reason.position.squares().iter().flatten().any(|piece| piece.is_king);
    let piece = if has_kings_on_board { PIECE } else { game(kind).piece };
    let enemy = side(kind, !reason.position.side());
    let spot = reason.spot.unwrap_or(reason.moves[0].destination());
    match reason.idea {
        Idea::Wins { plies: 1 } => "wins the game".to_owned(),
        Idea::Wins { plies } => {
            format!("wins the game in {}", MOVE.spelled(plies.div_ceil(2).into()))
        }
        Idea::Takes(_) if reason.moves.len() == 1 => format!("takes {}", targets(reason)),
        Idea::Takes(taken) => format!("takes {}", piece.spelled(taken)),
        Idea::Shot { given, taken } => {
            format!("gives {} and takes {}", piece.spelled(given), number(taken))
        }
        Idea::Fork => format!("forks {}", targets(reason)),
        Idea::Trap => format!("traps {}", targets(reason)),
        Idea::Squeeze => format!("leaves {enemy} no safe move"),
        Idea::TheMove => format!(
            "takes the last safe step, which players call having the move, so {enemy} must give way"
        ),
        Idea::Gains(1) if reason.targets.len() == 1 => {
            format!("goes on to win {}", targets(reason))
        }
        Idea::Gains(count) => format!("gains {} in the end", piece.spelled(count)),
        Idea::Breakthrough if reason.moves.len() == 1 => "makes a king".to_owned(),
        Idea::Breakthrough => format!("gets through to a king on {spot}"),
        Idea::Trade if reason.moves.len() > 3 => "forces a trade while ahead".to_owned(),
        Idea::Trade => "trades while ahead, so that the lead counts for more".to_owned(),
        Idea::Rescue => format!("meets the threat to {}", targets(reason)),
        Idea::Runner => "makes a runner, whom nobody can stop".to_owned(),
        Idea::Block => format!("blocks {}, who cannot use his steps", targets(reason)),
        Idea::SpareSteps { own, enemy } => format!("stays ahead in spare steps, {own} to {enemy}"),
        Idea::MustStep => {
            format!("leaves {enemy} to run out of spare moves, and step into a jump on {spot}")
        }
        Idea::Support => "has enough pieces behind the front one to jump last".to_owned(),
        Idea::Blockade => format!("leads to a blockade, in which {enemy} runs out of moves first"),
        Idea::Race => "runs for the far end, and cannot be stopped".to_owned(),
    }
}

/// `idea_clause`, and the moves that show it: "gives one man and takes two: 14-18 23x14 9x18x25".
pub fn idea_with_moves(reason: &Reason) -> String {
    match &reason.moves[..] {
        [_] => idea_clause(reason),
        moves => format!("{}: {}", idea_clause(reason), start_of(moves)),
    }
}

fn start_of(moves: &[Move]) -> String {
    const MOST_PLIES: usize = 9;
    let shown = Move::list(&moves[..moves.len().min(MOST_PLIES)]);
    if moves.len() > MOST_PLIES { shown + " and so on" } else { shown }
}

/// A clause that follows "it": "allows 22x15, which takes the man on 18". `line` starts with the
/// faulty move.
pub fn fault_clause(fault: &Fault, line: &[Move]) -> String {
    let replies = |plies: usize| start_of(&line[1..plies.clamp(1, line.len())]);
    match fault {
        Fault::Allows(reason) => {
            format!("allows {}, which {}", reason.moves[0], idea_with_moves(reason))
        }
        Fault::Misses(reason) => {
            format!("misses {}, which {}", reason.moves[0], idea_with_moves(reason))
        }
        Fault::BackRow(reason) => {
            let enemy = side(reason.position.kind(), reason.position.side());
            format!("gives up the back row, and {enemy} crowns there: {}", start_of(&reason.moves))
        }
        Fault::Repeats => "makes no progress, and lets the game be drawn".to_owned(),
        Fault::TradesIntoDraw { plies } => {
            format!("lets pieces be traded into a drawn ending: {}", replies(*plies))
        }
        Fault::Cramped { plies, safe_moves } => format!(
            "runs short of safe moves, with {} left after {}",
            if *safe_moves == 0 { "none" } else { "one" },
            replies(*plies)
        ),
        Fault::CostsSteps(steps) => format!("costs {} in the race", STEP.counted(*steps)),
    }
}

/// A motif's name, as a heading for puzzles.
pub fn motif(motif: Motif) -> &'static str {
    match motif {
        Motif::Wins => "quick wins",
        Motif::Takes => "the right jump",
        Motif::Shot => "shots",
        Motif::Fork => "forks",
        Motif::Trap => "traps",
        Motif::Squeeze => "squeezes",
        Motif::TheMove => "the move",
        Motif::Gains => "quiet moves",
        Motif::Breakthrough => "breakthroughs",
        Motif::Trade => "trades",
        Motif::Rescue => "defence",
        Motif::Runner => "runners",
        Motif::Block => "blocks",
        Motif::SpareSteps => "spare steps",
        Motif::MustStep => "spare moves",
        Motif::Support => "support",
        Motif::Blockade => "blockades",
        Motif::Race => "races",
    }
}
