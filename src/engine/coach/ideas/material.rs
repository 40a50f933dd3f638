//! The ways of winning pieces.

use super::idea::{Idea, Reason};
use super::replay::{Replay, has_no_safe_move, threatened};

/// A player cannot be expected to see a gain more plies ahead than this.
pub const HORIZON: usize = 9;
const LATEST_TRAP: usize = 6;

/// Captures that follow from the first move without a pause. They must net more than `owed`.
pub fn immediate_gain(line: &Replay, owed: i32) -> Option<Reason> {
    let end = line.settled(1);
    let [taken, given] = [line.side, !line.side].map(|side| line.taken_by(side, end));
    let idea = if given == 0 { Idea::Takes(taken) } else { Idea::Shot { given, taken } };
    (line.gain(end) > owed && (given > 0 || line.is_capture(0))).then(|| line.reason(idea, end))
}

/// The ply of the line's first capture, if that is our own, comes after a quiet move, and gains.
fn prepared_capture(line: &Replay, latest: usize) -> Option<usize> {
    line.next_capture(0).filter(|&ply| {
        (2..=latest).contains(&ply) && ply.is_multiple_of(2) && line.gain(line.settled(ply)) > 0
    })
}

/// The piece that moves attacks two others, and takes one of them.
pub fn fork(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, 2)?;
    let attacker = line.moves[0].destination();
    let by_attacker =
        threatened(&line.positions[1]).into_iter().filter(|(jump, _)| jump.origin() == attacker);
    let mut targets: Vec<_> = by_attacker.map(|(_, target)| target).collect();
    targets.dedup();
    (targets.len() >= 2 && line.moves[capture].origin() == attacker)
        .then(|| Reason { targets, ..line.reason(Idea::Fork, capture + 1) })
}

/// Nothing is threatened, but whichever of his pieces the opponent moves, he loses one.
pub fn squeeze(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, 2)?;
    let cramped = &line.positions[1];
    let replies = cramped.moves();
    let has_several_pieces = replies.iter().any(|reply| reply.origin() != replies[0].origin());
    (has_several_pieces && threatened(cramped).is_empty() && has_no_safe_move(cramped))
        .then(|| line.reason(Idea::Squeeze, capture + 1))
}

/// The first move leaves a piece no safe move from now until it is taken.
pub fn trap(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, LATEST_TRAP)?;
    let victim = *line.victims(capture + 1).first()?;
    let cannot_flee = |ply: usize| {
        let position = &line.positions[ply];
        let mut flights = position
            .moves()
            .into_iter()
            .filter(|legal| line.traced_back(legal.origin(), ply) == Some(victim));
        flights.all(|flight| position.gives_away(flight))
    };
    let start = line.start();
    let could_be_taken =
        start.moves().iter().any(|legal| start.shape().jumped(legal.squares()).contains(&victim));
    let passed = start.with_side(!line.side);
    let could_flee = passed
        .moves()
        .into_iter()
        .any(|legal| legal.origin() == victim && !passed.gives_away(legal));
    let is_hunter =
        line.traced_back(line.moves[capture].origin(), capture) == Some(line.moves[0].origin());
    let walks_in_freely = |ply: usize| {
        line.traced_back(line.moves[ply].origin(), ply) == Some(victim)
            && !has_no_safe_move(&line.positions[ply])
            && threatened(&line.positions[ply]).is_empty()
    };
    let is_held = (1..capture).step_by(2).all(|ply| cannot_flee(ply) && !walks_in_freely(ply));
    (is_held && !could_be_taken && (could_flee || is_hunter))
        .then(|| Reason { targets: vec![victim], ..line.reason(Idea::Trap, capture + 1) })
}

/// Any other gain that comes within `horizon`, and lasts.
pub fn later_gain(line: &Replay, owed: i32, horizon: usize) -> Option<Reason> {
    let calm_plies = (1..=horizon.min(line.moves.len())).filter(|&ply| line.settled(ply) == ply);
    let end = calm_plies.into_iter().find(|&ply| line.gain(ply) > owed)?;
    (line.gain(line.settled(end + 4)) > owed)
        .then(|| line.reason(Idea::Gains((line.gain(end) - owed) as usize), end))
}

/// An even exchange that starts by ply `latest`, by a side that is ahead once it has taken back what
/// it is `owed`.
pub fn trade(line: &Replay, owed: i32, latest: usize) -> Option<Reason> {
    let end = line.settled(line.next_capture(0).filter(|&ply| ply <= latest)?);
    let after = &line.positions[end];
    let is_even = line.taken_by(line.side, end) > 0 && line.gain(end) == owed;
    (is_even && after.count(line.side) > after.count(!line.side))
        .then(|| line.reason(Idea::Trade, end))
}
