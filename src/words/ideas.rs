//! What a move achieves, as a clause, and the names of the puzzles' themes.

use super::games::game;
use super::grammar::{MOVE, Noun, PIECE, listed, number};
use super::players::PlayerNames;
use crate::engine::coach::ideas::{Idea, Motif, Reason};
use crate::engine::sets::IdeaFamily;
use crate::engine::{Position, Square};

/// How a sentence tells which pieces it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    BySquare,
    /// They are marked on the board.
    ByMark,
}

/// What the pieces on this board are called: men, unless there are kings among them.
pub fn piece(position: &Position) -> Noun {
    let has_kings = position.squares().iter().flatten().any(|piece| piece.is_king);
    if has_kings { PIECE } else { game(position.kind()).piece }
}

/// "the man on 14", "the men on 14 and 23", "the king on 1"; or "a man", "two men".
fn targets(Reason { position, targets, .. }: &Reason, naming: Naming) -> String {
    let is_king = |&square: &Square| position.piece(square).is_some_and(|piece| piece.is_king);
    let noun = match targets[..] {
        [only] if is_king(&only) => "king",
        [_] => game(position.kind()).piece.one,
        _ if targets.iter().any(is_king) => PIECE.many,
        _ => game(position.kind()).piece.many,
    };
    match (naming, targets.len()) {
        (Naming::BySquare, _) => format!("the {noun} on {}", listed(targets)),
        (Naming::ByMark, 1) => format!("a {noun}"),
        (Naming::ByMark, count) => format!("{} {noun}", number(count)),
    }
}

/// What the first move does, as a clause that follows "it": "gives one man to take two".
pub fn clause(reason: &Reason, names: &PlayerNames, naming: Naming) -> String {
    let (position, first) = (&reason.position, reason.moves[0]);
    let piece = piece(position);
    let enemy = names.object(!position.side());
    let targets = || targets(reason, naming);
    match reason.idea {
        Idea::Wins { plies } => {
            let within = match plies.div_ceil(2) {
                1 => String::new(),
                moves => format!(" within {}", MOVE.spelled(moves.into())),
            };
            if position.kind().profile().ideas == IdeaFamily::SpareSteps {
                format!("runs {enemy} out of moves{within}, and wins")
            } else {
                format!("wins the game{within}")
            }
        }
        Idea::Takes(count) if reason.targets.len() == count => format!("wins {}", targets()),
        Idea::Takes(count) => format!("wins {}", piece.spelled(count)),
        Idea::Jumps if position.exposes(first) => {
            format!("takes {}, though {enemy} can jump back", piece.spelled(first.captures()))
        }
        Idea::Jumps => format!("takes {}", piece.spelled(first.captures())),
        Idea::Shot { given, taken } => {
            format!("gives {} to take {}", piece.spelled(given), number(taken))
        }
        Idea::Fork => format!("attacks {} at once", targets()),
        Idea::Trap => format!("traps {}", targets()),
        Idea::Squeeze => format!("leaves {enemy} no safe move"),
        Idea::TheMove => "takes the opposition, and wins".to_owned(),
        Idea::Gains(count) => format!("wins {} a few moves on", piece.spelled(count)),
        Idea::Breakthrough if reason.moves.len() == 1 => "makes a king".to_owned(),
        Idea::Breakthrough => "gets through to a king".to_owned(),
        Idea::Trade => "trades while ahead, so the lead counts for more".to_owned(),
        Idea::Rescue => format!("deals with the threat to {}", targets()),
        Idea::Runner => "gets a man past all who could stop him".to_owned(),
        Idea::Block => format!("blocks {}", targets()),
        Idea::SpareSteps { own, enemy: theirs } => {
            let mover = names.object(position.side());
            format!("leaves {enemy} fewer steps than {mover}: {theirs} against {own}")
        }
        Idea::MustStep => format!("leaves {enemy} to run out of waiting moves first"),
        Idea::Blockade => format!("keeps {enemy} walled in, to run out of moves first"),
        Idea::Support if position.after(first).is_some_and(|next| next.best_jump().is_some()) => {
            "is ready to answer a jump with a jump".to_owned()
        }
        Idea::Support => "backs up the front piece".to_owned(),
        Idea::Reinforces => "brings up help for the front piece".to_owned(),
        Idea::Race => "runs for the far end, and wins".to_owned(),
        Idea::Ground if first.is_placement() => "brings on a new piece".to_owned(),
        Idea::Ground => "takes ground, for more room to wait behind".to_owned(),
        Idea::SpareMove => "waits, so the front piece can stay put".to_owned(),
    }
}

/// A motif's name, as a heading for puzzles.
pub fn motif(motif: Motif) -> &'static str {
    match motif {
        Motif::Wins => "quick wins",
        Motif::Takes | Motif::Jumps => "the right jump",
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
        Motif::MustStep => "standoffs",
        Motif::Support | Motif::Reinforces => "support",
        Motif::Blockade => "blockades",
        Motif::Race => "races",
        Motif::Ground => "taking ground",
        Motif::SpareMove => "spare moves",
    }
}
