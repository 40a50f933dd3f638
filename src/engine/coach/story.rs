//! The story of a reviewed game: how it was decided, the few moves that cost most, what went well,
//! and one thing to practise.

use serde::Deserialize;

use super::assessment::{CLEARLY_BETTER, WINNING};
use super::ideas::{Fault, Idea};
use super::review::Judged;
use super::verdict::Verdict;
use crate::engine::board::Side;
use crate::engine::game::{Game, GameResult};
use crate::engine::sets::IdeaFamily;

const MOST_MOMENTS: usize = 3;
/// A side with lower chances than this is beaten.
const BEATEN: f32 = -0.3;
/// Fewer choices than this say nothing of how steady a player was.
const FEWEST_TO_PRAISE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plot {
    /// After the fault at this ply, its side never had a chance again.
    Turned(usize),
    /// This side was lost against best play at every one of its moves.
    Hopeless(Side),
    /// This side drifted into a loss, with no move bad enough to mark.
    Gradual(Side),
    OutOfTime(Side),
    /// This side lost off the board, in a position that was not lost.
    GaveUp(Side),
    /// There were mistakes, but they lost no game.
    Slips,
    /// This side, or both, made no mistake.
    Clean(Option<Side>),
    /// Too little could be proved to say.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Credit {
    /// The move was the best by far.
    Found(Box<Judged>),
    /// This side had no fault in so many of the moves that could have gone wrong.
    Steady { side: Side, sound: usize, all: usize },
}

/// Something to practise. A lesson lists those that it teaches.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Skill {
    /// Not leaving a piece to be jumped.
    Safety,
    /// Seeing a jump, and whether it is worth making.
    Jumping,
    /// Shots, forks, traps and blocks.
    Tactics,
    /// Keeping moves in hand.
    Waiting,
    Support,
    Kings,
    Finishing,
    Clock,
}

impl Skill {
    fn lacking_in(judged: &Judged) -> Skill {
        let is_row = judged.before.kind().profile().ideas == IdeaFamily::Row;
        let (reason, is_missed) = match &judged.fault {
            Some(Fault::Allows(reason) | Fault::BackRow(reason)) => (reason, false),
            Some(Fault::Misses(reason)) => (reason, true),
            Some(Fault::Repeats | Fault::TradesIntoDraw { .. }) => return Skill::Finishing,
            Some(Fault::RunsAhead) => return Skill::Support,
            Some(Fault::Cramped { .. }) | None => return Skill::Waiting,
        };
        let is_jump = reason.moves[0].captures() > 0;
        let played = judged.played.first();
        match reason.idea {
            _ if is_jump && is_missed => Skill::Jumping,
            _ if is_jump && is_row && (played.captures() > 0 || !judged.before.exposes(played)) => {
                Skill::Support
            }
            _ if is_jump => Skill::Safety,
            Idea::Takes(_) | Idea::Jumps | Idea::Rescue => Skill::Safety,
            Idea::Shot { .. } | Idea::Fork | Idea::Trap | Idea::Gains(_) | Idea::Block => {
                Skill::Tactics
            }
            Idea::Squeeze | Idea::TheMove | Idea::SpareSteps { .. } | Idea::MustStep => {
                Skill::Waiting
            }
            Idea::Blockade | Idea::Ground | Idea::SpareMove => Skill::Waiting,
            Idea::Support | Idea::Reinforces => Skill::Support,
            Idea::Breakthrough => Skill::Kings,
            Idea::Wins { .. } | Idea::Trade | Idea::Runner | Idea::Race => Skill::Finishing,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Story {
    pub plot: Plot,
    /// The moves that cost most, explained, in the order of play.
    pub moments: Vec<Judged>,
    pub credits: Vec<Credit>,
}

impl Story {
    /// `all` is the judged moves of `game`, in order. The story is about `subject`, or else about
    /// the loser, or else about both sides.
    pub fn of(game: &Game, all: &[Judged], subject: Option<Side>) -> Story {
        let loser = loser(all, game.result());
        let blamed = subject.or(loser);
        let own: Vec<&Judged> =
            all.iter().filter(|judged| blamed.is_none_or(|side| side == judged.side())).collect();
        let plot = match loser.filter(|_| loser == blamed) {
            Some(loser) if game.was_lost_on_time() => Plot::OutOfTime(loser),
            Some(loser) => plot_of_loss(all, &own, loser),
            None if own.iter().any(|judged| judged.verdict >= Some(Verdict::Mistake)) => {
                Plot::Slips
            }
            None if all.iter().all(is_known) => Plot::Clean(subject),
            None => Plot::Unknown,
        };
        let sides = Side::BOTH.into_iter().filter(|&side| subject.is_none_or(|own| own == side));
        Story {
            plot,
            moments: moments(own, plot, loser.is_some() && loser == blamed),
            credits: sides.filter_map(|side| credit(all, side)).collect(),
        }
    }

    /// What went well for the side whose moments these are.
    pub fn comfort(&self) -> Option<&Credit> {
        let is_theirs = |side| self.moments.first().is_none_or(|moment| moment.side() == side);
        self.credits.iter().find(|credit| match credit {
            Credit::Found(judged) => is_theirs(judged.side()),
            Credit::Steady { side, .. } => is_theirs(*side),
        })
    }

    /// What would have saved most in the moments.
    pub fn skill(&self) -> Option<Skill> {
        let saving = |skill: &Skill| {
            let lacking = self.moments.iter().filter(|judged| Skill::lacking_in(judged) == *skill);
            lacking.map(Judged::cost).sum::<f32>()
        };
        let skills = self.moments.iter().map(Skill::lacking_in);
        match self.plot {
            Plot::OutOfTime(_) => Some(Skill::Clock),
            Plot::Hopeless(_) if self.moments.is_empty() => Some(Skill::Waiting),
            _ => skills.max_by(|one, other| saving(one).total_cmp(&saving(other))),
        }
    }
}

fn is_known(judged: &Judged) -> bool {
    judged.before.kind().profile().estimates_can_judge || judged.played.value.is_proved()
}

/// The chances of `side` after the last move, if they are known.
fn final_chances(all: &[Judged], side: Side) -> Option<f32> {
    let last = all.last().filter(|last| is_known(last))?;
    Some(last.chances(&last.played) * if side == last.side() { 1.0 } else { -1.0 })
}

/// Who lost, or is as good as lost in an unfinished game.
fn loser(all: &[Judged], result: GameResult) -> Option<Side> {
    let is_lost = |&side: &Side| final_chances(all, side).is_some_and(|left| left <= -WINNING);
    match result {
        GameResult::Won(winner) => Some(!winner),
        GameResult::Drawn => None,
        GameResult::Open => Side::BOTH.into_iter().find(is_lost),
    }
}

fn plot_of_loss(all: &[Judged], own: &[&Judged], loser: Side) -> Plot {
    if all.is_empty() || final_chances(all, loser).is_some_and(|left| left > BEATEN) {
        return Plot::GaveUp(loser);
    } else if own.is_empty() && !all[0].played.value.is_won() {
        return Plot::Clean(Some(loser));
    } else if own.iter().all(|judged| judged.best.value.is_lost()) {
        return Plot::Hopeless(loser);
    }
    let last_chance = own.iter().rposition(|judged| judged.chances(&judged.best) > -CLEARLY_BETTER);
    let faults = own[last_chance.unwrap_or(0)..].iter().filter(|judged| judged.verdict.is_some());
    let otherwise = if is_known(own[0]) { Plot::Gradual(loser) } else { Plot::Unknown };
    faults.map(|judged| Plot::Turned(judged.ply)).next().unwrap_or(otherwise)
}

/// The costliest of `own`. A loss gets one even if no move was bad enough to mark.
fn moments(mut own: Vec<&Judged>, plot: Plot, is_loss: bool) -> Vec<Judged> {
    own.retain(|judged| is_known(judged) && judged.cost() > 0.0);
    let rank = |judged: &Judged| (plot == Plot::Turned(judged.ply), judged.verdict.is_some());
    own.sort_by(|one, other| rank(other).cmp(&rank(one)).then(other.cost().total_cmp(&one.cost())));
    let mut moments: Vec<Judged> = Vec::new();
    for judged in own {
        let needs_one = moments.is_empty() && !matches!(plot, Plot::OutOfTime(_) | Plot::GaveUp(_));
        let is_costly = judged.cost() >= Verdict::Mistake.least_cost();
        let is_wanted = match judged.verdict {
            Some(verdict) => is_loss || verdict >= Verdict::Mistake,
            None => is_loss && (needs_one || is_costly),
        };
        // One oversight that lasts for several turns is one moment.
        let is_repeat = |earlier: &Judged| {
            earlier.ply.abs_diff(judged.ply) <= 4 && earlier.best.first() == judged.best.first()
        };
        if is_wanted && moments.len() < MOST_MOMENTS && !moments.iter().any(is_repeat) {
            moments.push(judged.clone().explained());
        }
    }
    moments.sort_by_key(|judged| judged.ply);
    moments
}

/// The best thing that `side` did, if there is anything to praise.
fn credit(all: &[Judged], side: Side) -> Option<Credit> {
    let own = all.iter().filter(|judged| judged.side() == side);
    // Taking what is there is the least of finds.
    let merit = |judged: &&Judged| {
        let reason = judged.advice.as_ref().and_then(|advice| advice.reason());
        reason.map(|reason| !matches!(reason.idea, Idea::Takes(_) | Idea::Jumps))
    };
    let finest = own.clone().filter(|judged| judged.stands_out()).rev().max_by_key(merit);
    // Where every move wins, or every move loses, there is no choosing well.
    let tests = own.filter(|judged| judged.sound_moves().len() < judged.analysis.lines.len());
    let (sound, all) =
        (tests.clone().filter(|judged| judged.verdict.is_none()).count(), tests.count());
    let steady =
        (all >= FEWEST_TO_PRAISE && 2 * sound > all).then_some(Credit::Steady { side, sound, all });
    finest.map(|judged| Credit::Found(Box::new(judged.clone()))).or(steady)
}
