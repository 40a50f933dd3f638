//! What a reviewed game comes down to: the moment that decided it, and what went well.

use super::assessment::{HOLDING, LOST, WINNING, chances};
use super::ideas::{self, Idea, Reason};
use super::review::{Judged, Verdict};
use crate::engine::board::Side;
use crate::engine::game::GameResult;
use crate::engine::search::Line;

/// A move that leads the next by this much in chances was there to be found.
const CLEAR_GAP: f32 = 0.35;
/// Fewer choices than this say nothing of how steady a player was.
const FEWEST_TO_PRAISE: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Moment<'a> {
    /// After this fault, its side never had a chance again.
    Decisive(&'a Judged),
    /// This side was lost against best play at every one of its moves.
    Hopeless(Side),
    /// This side drifted into a loss, with no move bad enough to mark.
    Gradual(Side),
    /// This side lost off the board, in a position that was not lost.
    GaveUp(Side),
    /// Nobody has lost, and this was the worst fault.
    Worst(&'a Judged),
    Uneventful,
    /// Too little could be proved to say.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Credit<'a> {
    /// The move was the best by far, for this reason.
    Found(&'a Judged, Reason),
    /// Every other move lost.
    Held(&'a Judged),
    /// The moves without a fault, and all the moves that could have gone wrong.
    Steady(usize, usize),
}

fn line_chances(judged: &Judged, line: &Line) -> f32 {
    chances(judged.before.kind(), line.value)
}

fn moves_of(all: &[Judged], side: Side) -> impl DoubleEndedIterator<Item = &Judged> + Clone {
    all.iter().filter(move |judged| judged.before.side() == side)
}

/// The moment that decided a game, whose judged moves are `all`, in order.
pub fn moment(all: &[Judged], result: GameResult) -> Moment<'_> {
    let Some(last) = all.last() else { return Moment::Uneventful };
    let can_judge = last.before.kind().profile().estimates_can_judge;
    let is_known = |judged: &Judged| can_judge || judged.best.value.is_proved();
    let final_outlook = |side| {
        line_chances(last, &last.played) * if side == last.before.side() { 1.0 } else { -1.0 }
    };
    let is_beaten = |&side: &Side| is_known(last) && final_outlook(side) <= -WINNING;
    let loser = match result {
        GameResult::Won(winner) => Some(!winner),
        GameResult::Drawn => None,
        GameResult::Open => Side::BOTH.into_iter().find(is_beaten),
    };
    let Some(loser) = loser else {
        let worst = all
            .iter()
            .filter(|judged| judged.verdict >= Some(Verdict::Mistake))
            .max_by_key(|judged| judged.verdict);
        return worst.map_or(
            if all.iter().all(is_known) { Moment::Uneventful } else { Moment::Unknown },
            Moment::Worst,
        );
    };
    if is_known(last) && final_outlook(loser) > LOST {
        return Moment::GaveUp(loser);
    }
    let own = moves_of(all, loser);
    if own.clone().all(|judged| judged.best.value.is_lost()) {
        return Moment::Hopeless(loser);
    }
    let last_chance = own
        .clone()
        .rfind(|judged| line_chances(judged, &judged.best) > HOLDING)
        .map_or(0, |judged| judged.ply);
    let faults = own.filter(|judged| judged.ply >= last_chance && judged.verdict.is_some());
    let otherwise = if can_judge { Moment::Gradual(loser) } else { Moment::Unknown };
    faults.rev().max_by_key(|judged| judged.verdict).map_or(otherwise, Moment::Decisive)
}

/// The best thing that `side` did, if there is anything to praise.
pub fn credit(all: &[Judged], side: Side) -> Option<Credit<'_>> {
    let choices = moves_of(all, side).filter(|judged| !judged.was_forced());
    let stood_out = |judged: &&Judged| {
        let others =
            judged.analysis.lines.iter().filter(|line| line.first() != judged.played.first());
        let is_known =
            judged.before.kind().profile().estimates_can_judge || judged.played.value.is_proved();
        is_known
            && others
                .map(|line| line_chances(judged, line))
                .all(|other| line_chances(judged, &judged.played) - other >= CLEAR_GAP)
    };
    let finds = choices.clone().filter(stood_out);
    let with_points = finds.clone().filter_map(|judged| {
        Some((judged, ideas::find(&judged.before, &judged.played.moves, judged.played.value)?))
    });
    // Taking what is there is the least of finds.
    let finest = with_points.rev().max_by_key(|(_, reason)| !matches!(reason.idea, Idea::Takes(_)));
    // Where every move wins, or every move loses, there is no choosing well.
    let tests = choices.filter(|judged| judged.sound_moves().len() < judged.analysis.lines.len());
    let sound = tests.clone().filter(|judged| judged.verdict.is_none()).count();
    let steady = Some(tests.count())
        .filter(|&count| count >= FEWEST_TO_PRAISE && 2 * sound > count)
        .map(|count| Credit::Steady(sound, count));
    let held = finds.into_iter().find(|judged| line_chances(judged, &judged.played) < WINNING);
    finest
        .map(|(judged, reason)| Credit::Found(judged, reason))
        .or(held.map(Credit::Held))
        .or(steady)
}
