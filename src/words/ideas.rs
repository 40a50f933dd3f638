//! The reasons for moves, and against them.

use super::games::{game, side};
use super::grammar::{MOVE, PIECE, STEP, listed, number};
use crate::engine::coach::ideas::{Fault, Idea, Reason, Theme};
use crate::engine::{Move, Square};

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
pub fn deed(reason: &Reason) -> String {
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

/// `deed`, and the moves that show it: "gives one man and takes two: 14-18 23x14 9x18x25".
pub fn deed_in_full(reason: &Reason) -> String {
    match &reason.moves[..] {
        [_] => deed(reason),
        moves => format!("{}: {}", deed(reason), start_of(moves)),
    }
}

fn start_of(moves: &[Move]) -> String {
    const MOST_PLIES: usize = 9;
    let shown = Move::list(&moves[..moves.len().min(MOST_PLIES)]);
    if moves.len() > MOST_PLIES { shown + " and so on" } else { shown }
}

/// A clause that follows "it": "allows 22x15, which takes the man on 18". `line` starts with the
/// faulty move.
pub fn fault(fault: &Fault, line: &[Move]) -> String {
    let replies = |plies: usize| start_of(&line[1..plies.clamp(1, line.len())]);
    match fault {
        Fault::Allows(reason) => {
            format!("allows {}, which {}", reason.moves[0], deed_in_full(reason))
        }
        Fault::Misses(reason) => {
            format!("misses {}, which {}", reason.moves[0], deed_in_full(reason))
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
pub fn motif(motif: Theme) -> &'static str {
    match motif {
        Theme::Wins => "quick wins",
        Theme::Takes => "the right jump",
        Theme::Shot => "shots",
        Theme::Fork => "forks",
        Theme::Trap => "traps",
        Theme::Squeeze => "squeezes",
        Theme::TheMove => "the move",
        Theme::Gains => "quiet moves",
        Theme::Breakthrough => "breakthroughs",
        Theme::Trade => "trades",
        Theme::Rescue => "defence",
        Theme::Runner => "runners",
        Theme::Block => "blocks",
        Theme::SpareSteps => "spare steps",
        Theme::MustStep => "spare moves",
        Theme::Support => "support",
        Theme::Blockade => "blockades",
        Theme::Race => "races",
    }
}
