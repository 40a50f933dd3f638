//! What is wrong with a move: something that its line shows, and that of the best move does not.

use strum::IntoStaticStr;

use super::finder;
use super::idea::{Idea, Reason, Replay};
use crate::engine::board::{Side, grid};
use crate::engine::search::{Line, Value};
use crate::engine::sets::{IdeaFamily, Position};

/// A smaller loss of spare steps than this comes and goes with every jump.
const FEWEST_STEPS: isize = 3;
/// A side with at most this many safe moves is cramped, if it could have had `FREE`.
const CRAMPED: usize = 1;
const FREE: usize = 3;

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
pub enum Fault {
    /// The move allows this idea of the opponent's.
    Allows(Reason),
    /// The mover leaves the square on which the opponent then crowns.
    BackRow(Reason),
    /// The best move had this idea.
    Misses(Reason),
    CostsSteps(usize),
    /// After so many plies of the line, the mover is down to so many safe moves.
    Cramped {
        plies: usize,
        safe_moves: usize,
    },
    /// The side that was better gets no further: the position comes round again, or the quiet
    /// plies run out.
    Repeats,
    /// After so many plies, an exchange has left an ending that is known to be drawn.
    TradesIntoDraw {
        plies: usize,
    },
}

/// Whether what `reason` brings about in `line` also comes about in `other`. The idea is that of
/// `owner`, and both lines start in the same position.
fn happens_anyway(reason: &Reason, owner: Side, line: &Replay, other: &Replay) -> bool {
    let horizon = reason.moves.len() + 1;
    let gain = |replay: &Replay, ply: usize| {
        replay.gain(replay.settled(ply)) * if replay.side == owner { 1 } else { -1 }
    };
    match reason.idea {
        Idea::Takes(_)
        | Idea::Shot { .. }
        | Idea::Fork
        | Idea::Trap
        | Idea::Squeeze
        | Idea::Gains(_) => {
            let latest = horizon.max(finder::HORIZON);
            gain(other, horizon) >= gain(line, horizon) && gain(other, latest) >= gain(line, latest)
        }
        Idea::Breakthrough => other.crowning(owner, horizon + finder::SOON_AFTER).is_some(),
        Idea::Trade => other.taken_by(owner, other.settled(horizon)) > 0,
        Idea::SpareSteps { .. } => true,
        _ => false,
    }
}

/// The lines to compare: the played move's, the opponent's answer to it, and the best move's.
struct Comparison {
    played: Replay,
    answer: Replay,
    best: Replay,
    /// Both values are the mover's.
    played_value: Value,
    best_value: Value,
}

impl Comparison {
    /// The opponent's first idea among `found` that the best move would have kept from him.
    fn allowed(&self, mut found: impl Iterator<Item = Reason>) -> Option<Fault> {
        let reason = found
            .find(|reason| !happens_anyway(reason, self.answer.side, &self.played, &self.best))?;
        let first_calm = &self.played.positions[self.played.settled(1)];
        let was_left =
            |spot| self.played.start().is_movers(spot) && first_calm.piece(spot).is_none();
        let is_back_row = |spot| [0, grid::SIZE - 1].contains(&grid::coordinates(spot).0);
        let opens_back_row = reason.idea == Idea::Breakthrough
            && reason.spot.is_some_and(|spot| is_back_row(spot) && was_left(spot));
        Some(if opens_back_row { Fault::BackRow(reason) } else { Fault::Allows(reason) })
    }

    fn missed(&self, mut found: impl Iterator<Item = Reason>) -> Option<Fault> {
        let also_played: Vec<_> = finder::immediate_reasons(&self.played, self.played_value, 0)
            .map(|reason| reason.motif())
            .collect();
        let is_lost = |reason: &Reason| {
            !also_played.contains(&reason.motif())
                && !happens_anyway(reason, self.best.side, &self.best, &self.played)
        };
        found.find(is_lost).map(Fault::Misses)
    }

    fn steps_lost(&self) -> Option<Fault> {
        let horizon = self.played.moves.len().min(self.best.moves.len());
        let lost =
            |ply| Some(finder::step_lead(&self.best, ply)? - finder::step_lead(&self.played, ply)?);
        let soonest = [finder::HORIZON.min(horizon), horizon]
            .into_iter()
            .filter_map(lost)
            .find(|&lost| lost >= FEWEST_STEPS);
        soonest.map(|lost| Fault::CostsSteps(lost as usize))
    }

    fn drawn_out(&self) -> Option<Fault> {
        let positions = &self.played.positions;
        let repeats = (1..positions.len()).any(|ply| positions[..ply].contains(&positions[ply]));
        let exchange = self
            .played
            .next_capture(0)
            .filter(|&ply| ply < finder::HORIZON)
            .map(|ply| self.played.settled(ply));
        match exchange {
            _ if self.played_value.score() != 0 || self.played.ideas() != IdeaFamily::Kings => None,
            Some(plies)
                if self.played.gain(plies) == 0 && finder::is_small_ending(&positions[plies]) =>
            {
                Some(Fault::TradesIntoDraw { plies })
            }
            None if repeats => Some(Fault::Repeats),
            _ => None,
        }
    }

    fn cramped(&self) -> Option<Fault> {
        let safe_moves = |line: &Replay, ply: usize| {
            let position = line
                .positions
                .get(ply)
                .filter(|position| line.settled(ply) == ply && position.compelled().is_empty())?;
            Some(position.moves().into_iter().filter(|&legal| !position.gives_away(legal)).count())
        };
        let own_turns = || (2..=finder::HORIZON).step_by(2);
        let is_free_otherwise =
            own_turns().filter_map(|ply| safe_moves(&self.best, ply)).min() >= Some(FREE);
        let mut counts = own_turns().filter_map(|ply| Some((ply, safe_moves(&self.played, ply)?)));
        let (plies, safe_moves) = counts.find(|&(_, count)| count <= CRAMPED)?;
        (is_free_otherwise && self.played_value.score() < 0)
            .then_some(Fault::Cramped { plies, safe_moves })
    }
}

impl Fault {
    /// The plainest fault of `played` beside `best`, if there is one.
    pub fn of(before: &Position, played: &Line, best: &Line) -> Option<Fault> {
        let played_line = Replay::new(before, &played.moves);
        let lines = Comparison {
            answer: Replay::new(&played_line.positions[1], &played_line.moves[1..]),
            played: played_line,
            best: Replay::new(before, &best.moves),
            played_value: played.value,
            best_value: best.value,
        };
        let owed = played.first().captures() as i32;
        let answers_value = played.value.one_ply_later();
        lines
            .allowed(finder::immediate_reasons(&lines.answer, answers_value, owed))
            .or_else(|| lines.missed(finder::immediate_reasons(&lines.best, lines.best_value, 0)))
            .or_else(|| lines.drawn_out())
            .or_else(|| lines.allowed(finder::distant_reasons(&lines.answer, answers_value, owed)))
            .or_else(|| lines.steps_lost())
            .or_else(|| lines.cramped())
            .or_else(|| lines.missed(finder::distant_reasons(&lines.best, lines.best_value, 0)))
    }

    /// What to draw on the board after the move.
    pub fn answer(&self) -> Option<&Reason> {
        match self {
            Fault::Allows(reason) | Fault::BackRow(reason) => Some(reason),
            _ => None,
        }
    }
}
