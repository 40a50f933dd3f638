//! What is wrong with a move: something that follows from it, and not from the best move.

use strum::IntoStaticStr;

use super::idea::{Idea, Reason, Replay};
use super::proof::Claim;
use super::{finder, row};
use crate::engine::board::{Move, grid};
use crate::engine::search::{Line, Value};
use crate::engine::sets::{IdeaFamily, Position};

/// A side with at most this many safe moves is cramped, if it could have kept `FREER` more.
const CRAMPED: usize = 2;
const FREER: usize = 2;

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
pub enum Fault {
    /// The move allows this idea of the opponent's.
    Allows(Reason),
    /// The mover leaves the square on which the opponent then crowns.
    BackRow(Reason),
    /// The best move had this idea.
    Misses(Reason),
    /// After so many plies of the line, the mover is down to so many safe moves.
    Cramped { plies: usize, safe_moves: usize },
    /// On a row, the front piece leaves its support behind.
    RunsAhead,
    /// The side that was better gets no further: the position comes round again, or the quiet
    /// plies run out.
    Repeats,
    /// After so many plies, an exchange has left an ending that is known to be drawn.
    TradesIntoDraw { plies: usize },
}

/// A move with its line, and the opponent's answer as a line of its own.
struct Candidate {
    line: Replay,
    answer: Replay,
    /// The mover's.
    value: Value,
}

impl Candidate {
    fn new(line: Replay, value: Value) -> Candidate {
        Candidate { answer: Replay::new(&line.positions[1], &line.moves[1..]), line, value }
    }

    /// The pieces that the move takes, which it is no gain to take back.
    fn owed(&self) -> i32 {
        self.line.moves[0].captures() as i32
    }

    fn net_gain(&self) -> i32 {
        self.line.start().net_gain(self.line.moves[0])
    }

    fn proves(&self, claim: Claim) -> bool {
        claim.holds(self.line.start(), self.line.moves[0])
    }

    fn answers(&self, look: finder::Look) -> Vec<Reason> {
        look(&self.answer, self.value.one_ply_later(), self.owed())
    }

    fn ideas(&self, look: finder::Look) -> Vec<Reason> {
        look(&self.line, self.value, 0)
    }
}

struct Comparison {
    played: Candidate,
    best: Candidate,
}

impl Comparison {
    /// The opponent's first idea that the best move would have kept from him.
    fn allowed(&self, look: finder::Look) -> Option<Fault> {
        let Comparison { played, best } = self;
        let is_avoided = |reason: &Reason| match (reason.claim, reason.idea) {
            (_, Idea::Rescue) => false,
            (Claim::Nets(lost), _) => best.proves(Claim::Nets(played.owed() - lost + 1)),
            (Claim::Crowns(plies), _) => {
                best.answer.crowning(best.answer.side, usize::from(plies) + 1).is_none()
            }
            (_, Idea::Jumps) => played.net_gain() < best.net_gain().min(0),
            // These are how a row is always played, and no punishment.
            (_, Idea::Ground | Idea::Support | Idea::Reinforces | Idea::SpareMove) => false,
            _ => best.answers(look).iter().all(|other| other.motif() != reason.motif()),
        };
        let reason =
            played.answers(look).into_iter().find(|reason| is_avoided(reason) && reason.holds())?;
        let first_calm = &played.line.positions[played.line.settled(1)];
        let was_left =
            |spot| played.line.start().is_movers(spot) && first_calm.piece(spot).is_none();
        let is_back_row = |spot| [0, grid::SIZE - 1].contains(&grid::coordinates(spot).0);
        let opens_back_row = reason.idea == Idea::Breakthrough
            && reason.spot.is_some_and(|spot| is_back_row(spot) && was_left(spot));
        Some(if opens_back_row { Fault::BackRow(reason) } else { Fault::Allows(reason) })
    }

    /// The best move's first idea that the played move lacks.
    fn missed(&self, look: finder::Look) -> Option<Fault> {
        let Comparison { played, best } = self;
        let is_lacking = |reason: &Reason| match reason.claim {
            Claim::Evident => played.ideas(look).iter().all(|own| own.motif() != reason.motif()),
            claim => !played.proves(claim),
        };
        let mut ideas = best.ideas(look).into_iter();
        ideas.find(|reason| reason.holds() && is_lacking(reason)).map(Fault::Misses)
    }

    fn ran_ahead(&self) -> Option<Fault> {
        let (played, best) = (&self.played.line, &self.best.line);
        let is_other_piece = best.moves[0].origin() != played.moves[0].origin();
        (played.ideas() == IdeaFamily::Row && row::runs_ahead(played) && is_other_piece)
            .then_some(Fault::RunsAhead)
    }

    fn drawn_out(&self) -> Option<Fault> {
        let Candidate { line, value, .. } = &self.played;
        let positions = &line.positions;
        let repeats = (1..positions.len()).any(|ply| positions[..ply].contains(&positions[ply]));
        let exchange =
            line.next_capture(0).filter(|&ply| ply < finder::HORIZON).map(|ply| line.settled(ply));
        match exchange {
            _ if value.score() != 0 || line.ideas() != IdeaFamily::Kings => None,
            Some(plies) if line.gain(plies) == 0 && finder::is_small_ending(&positions[plies]) => {
                Some(Fault::TradesIntoDraw { plies })
            }
            None if repeats => Some(Fault::Repeats),
            _ => None,
        }
    }

    fn cramped(&self) -> Option<Fault> {
        let safe_moves_at = |line: &Replay, ply: usize| {
            let position =
                line.positions.get(ply).filter(|position| position.compelled().is_empty())?;
            Some(position.safe_moves().len())
        };
        let Comparison { played, best } = self;
        let is_freer_otherwise = |&(plies, count): &(usize, usize)| {
            count <= CRAMPED
                && played.line.settled(plies) == plies
                && safe_moves_at(&best.line, plies) >= Some(count + FREER)
        };
        let own_turns = (2..=finder::HORIZON).step_by(2);
        let mut counts = own_turns.filter_map(|ply| Some((ply, safe_moves_at(&played.line, ply)?)));
        let (plies, safe_moves) = counts.find(is_freer_otherwise)?;
        let had_room = safe_moves_at(&played.line, 0) != Some(0);
        (had_room && played.value.score() < 0 && played.line.ideas() != IdeaFamily::Row)
            .then_some(Fault::Cramped { plies, safe_moves })
    }
}

impl Fault {
    /// The plainest fault of `played` beside `best`, if there is one.
    pub fn of(before: &Position, played: &Line, best: &Line) -> Option<Fault> {
        // The engine may put off a capture that cannot be escaped, but a person would make it.
        let is_put_off = before.net_gain(played.first()) < before.net_gain(best.first()).min(0)
            && played.reply().is_none_or(|reply| reply.captures() == 0)
            && !played.value.is_proved();
        let moves = if is_put_off { &played.moves[..1] } else { &played.moves };
        let lines = Comparison {
            played: Candidate::new(Replay::new(before, moves), played.value),
            best: Candidate::new(Replay::new(before, &best.moves), best.value),
        };
        lines
            .allowed(finder::tactics)
            .or_else(|| lines.missed(finder::tactics))
            .or_else(|| lines.drawn_out())
            .or_else(|| lines.allowed(finder::plans))
            .or_else(|| lines.ran_ahead())
            .or_else(|| lines.cramped())
            .or_else(|| lines.missed(finder::plans))
    }

    /// The replies to `played` that show what is wrong with it, whether or not it has a `fault`.
    pub fn replies(fault: Option<&Fault>, before: &Position, played: &Line) -> Vec<Move> {
        let line = Replay::new(before, &played.moves);
        let to_loss = line.plies_to_loss().unwrap_or(line.settled(line.sample_plies().max(2)));
        let plies = match fault {
            Some(Fault::Allows(reason) | Fault::BackRow(reason)) => return reason.moves.clone(),
            Some(&Fault::TradesIntoDraw { plies }) => plies,
            Some(&Fault::Cramped { plies, .. }) => to_loss.max(plies),
            _ => to_loss,
        };
        line.moves[1..plies].to_vec()
    }

    /// The opponent's idea, if that is what is wrong.
    pub fn answer(&self) -> Option<&Reason> {
        match self {
            Fault::Allows(reason) | Fault::BackRow(reason) => Some(reason),
            _ => None,
        }
    }
}
