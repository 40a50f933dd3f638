//! The parts of a match's report.

use std::collections::BTreeSet;
use std::time::Duration;

use super::games::game;
use super::grammar::GAME;
use super::{matches, programs};
use crate::play::matches::{Entrant, Match, MatchScore, Played, Usage};

pub fn heading(contest: &Match, games: &[Played], is_interrupted: bool) -> String {
    let state = if is_interrupted { "stopped after " } else { "" };
    format!("{}: {state}{}", game(contest.start.kind()).title, GAME.counted(games.len()))
}

/// Two players stay in the order in which they were given, and more are ranked.
pub fn ranking(contest: &Match, games: &[Played]) -> Vec<String> {
    let entrants = 0..contest.entrants.len();
    let mut rows: Vec<(String, MatchScore)> = entrants
        .map(|entrant| (contest.name(entrant).to_owned(), MatchScore::of(entrant, games)))
        .collect();
    let conclusion = match &rows[..] {
        [(one, score), (other, _)] => Some(matches::conclusion(one, other, score)),
        _ => None,
    };
    if conclusion.is_none() {
        rows.sort_by(|(_, one), (_, other)| other.share().total_cmp(&one.share()));
        for ((name, _), rank) in rows.iter_mut().zip(1..) {
            *name = format!("{rank}. {name}");
        }
    }
    let mut lines = matches::table("Player", &rows);
    if let Some(remark) = matches::repetition(games).or(conclusion) {
        lines.extend([String::new(), remark]);
    }
    lines
}

/// How long each program of the user's has thought.
pub fn times(contest: &Match, games: &[Played]) -> Vec<String> {
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1000.0);
    let mut lines = Vec::new();
    for (place, (name, entrant)) in contest.entrants.iter().enumerate() {
        let usage = Usage::of(place, games);
        if matches!(entrant, Entrant::Outside(_)) && !usage.longest.is_zero() {
            lines.push(format!(
                "{name} took {} a move, and {} at most.",
                milliseconds(usage.mean()),
                milliseconds(usage.longest)
            ));
        }
    }
    lines
}

/// Every forfeit's cause; and in full, each entrant's first forfeit and first drift.
pub fn faults(contest: &Match, games: &[Played]) -> Vec<String> {
    let mut causes: Vec<((usize, String), Vec<usize>)> = Vec::new();
    let mut explanations = Vec::new();
    let mut have_drifted = BTreeSet::new();
    for (played, number) in games.iter().zip(1..) {
        for (side, mismatch) in &played.mismatches {
            let entrant = played.entrants[side.index()];
            if have_drifted.insert(entrant) {
                explanations.push((number, programs::mismatch(contest.name(entrant), mismatch)));
            }
        }
        let Some((forfeit, cause)) = played.forfeit.as_ref().zip(matches::forfeit(played)) else {
            continue;
        };
        let loser = played.entrants[forfeit.loser.index()];
        if causes.iter().all(|((known, _), _)| *known != loser) {
            explanations.push((
                number,
                programs::failure(contest.name(loser), &forfeit.failure, played.game.position()),
            ));
        }
        let key = (loser, cause);
        match causes.iter_mut().find(|(known, _)| *known == key) {
            Some((_, numbers)) => numbers.push(number),
            None => causes.push((key, vec![number])),
        }
    }

    let mut lines = Vec::from_iter((!causes.is_empty()).then(String::new));
    lines.extend(
        causes.iter().map(|((loser, cause), numbers)| {
            matches::forfeits(contest.name(*loser), numbers, cause)
        }),
    );
    for (number, explanation) in
        explanations.into_iter().filter(|(_, explanation)| !explanation.details.is_empty())
    {
        lines.extend([String::new(), format!("In game {number}, {}", explanation.headline)]);
        lines.extend(explanation.details);
    }
    lines
}
