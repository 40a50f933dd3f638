//! The report of a match.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::games::game;
use super::grammar::{GAME, MOVE, listed};
use super::{moves, players, programs};
use crate::engine::search::Value;
use crate::engine::{Game, Move};
use crate::play::matches::{Accuracy, Lapse, Match, MatchScore, Placing, PlayedGame, ThinkingTime};

pub const NO_PEOPLE: &str = "a match is between programs, so no player can be a person";

const LONGEST_NAME: usize = 40;

/// The refusal of a match from a finished game; `None` for any other `start`.
pub fn nothing_to_play(start: &Game) -> Option<String> {
    Some(format!("there is nothing to play from this position. {}", moves::game_over(start)?))
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The table of scores. `heading` stands over the names.
pub fn table(heading: &str, rows: &[(String, MatchScore)]) -> Vec<String> {
    let names: Vec<String> =
        rows.iter().map(|(name, _)| players::shortened(name, LONGEST_NAME)).collect();
    let columns = names.iter().map(|name| name.width()).fold(heading.width(), usize::max);
    let padded = |name: &str| format!("{name}{}", " ".repeat(columns - name.width()));
    let mut lines = vec![format!(
        "{}  {:>5} {:>5} {:>5}  {:>6}  95% interval",
        padded(heading),
        "Won",
        "Drawn",
        "Lost",
        "Score"
    )];
    for (name, (_, score)) in names.iter().zip(rows) {
        let MatchScore { won, drawn, lost, .. } = score;
        let [low, high] = score.interval().map(percent);
        lines.push(format!(
            "{}  {won:>5} {drawn:>5} {lost:>5}  {:>6}  {low} to {high}",
            padded(name),
            percent(score.share())
        ));
    }
    lines
}

/// What the interval of `one`'s score against `other` allows us to say.
fn conclusion(one: &str, other: &str, score: &MatchScore) -> String {
    match score.interval() {
        [low, _] if low > 0.5 => format!("{one} is the stronger."),
        [_, high] if high < 0.5 => format!("{other} is the stronger."),
        _ => "These games do not show that either is the stronger.".to_owned(),
    }
}

/// A warning, if most of the games are copies of others.
pub fn repetition(games: &[PlayedGame]) -> Option<String> {
    let different: HashSet<([usize; 2], Vec<Move>)> =
        games.iter().map(|played| (played.entrants, played.game.played())).collect();
    (2 * different.len() < games.len()).then(|| {
        format!(
            "The {} games only repeat {}, so the intervals are too narrow.",
            games.len(),
            GAME.counted(different.len())
        )
    })
}

pub fn placing(name: &str, placing: Placing) -> String {
    match placing {
        Placing::Unclear => format!(
            "From this start every level does as well as {name}, so its step cannot be told."
        ),
        Placing::Below(level) => {
            format!("{name} is below the ladder's first step, {}.", players::step(level))
        }
        Placing::At(level) => format!("{name}'s step on the ladder is {}.", players::step(level)),
        Placing::Above(level) => {
            format!("{name} is above the ladder's last step, {}.", players::step(level))
        }
    }
}

/// Empty if no result was known. A Python file's moves and board are shown in Python's terms.
pub fn accuracy(accuracy: &Accuracy, is_python: bool) -> Vec<String> {
    let Accuracy { judged, kept, first_lapse } = accuracy;
    if *judged == 0 {
        return Vec::new();
    }
    let share = percent(*kept as f64 / *judged as f64);
    let summary = format!(
        "Where the result is known exactly, {kept} of its {} kept the best result: {share}.",
        MOVE.counted(*judged)
    );
    [summary]
        .into_iter()
        .chain(first_lapse.iter().flat_map(|first| lapse(first, is_python)))
        .collect()
}

fn lapse(Lapse { game, position, played, left, best }: &Lapse, is_python: bool) -> Vec<String> {
    let result = |value: Value| match value {
        Value::Win(_) | Value::EventualWin(_) => "wins",
        Value::Loss(_) | Value::EventualLoss(_) => "loses",
        Value::Draw | Value::Estimate(_) => "draws",
    };
    let shown = |legal: Move| {
        if is_python { programs::of_move(position.shape(), legal) } else { legal.to_string() }
    };
    let mut lines = vec![format!("It first threw one away in game {game}, at {position}")];
    if is_python {
        lines.extend(programs::board(position));
    }
    lines.push(format!(
        "It played {}, which {}. {} {}.",
        shown(*played),
        result(*left),
        shown(best.first()),
        result(best.value)
    ));
    lines
}

/// The cause, if the game was lost by a fault.
pub fn forfeit(played: &PlayedGame) -> Option<String> {
    Some(programs::forfeit(&played.forfeit.as_ref()?.failure, played.game.position()))
}

/// "game.py forfeited games 1, 2 and 5, by exception: ..."
fn forfeits(name: &str, numbers: &[usize], cause: &str) -> String {
    let games = if numbers.len() == 1 { "game" } else { "games" };
    format!("{name} forfeited {games} {}, by {cause}", listed(numbers))
}

pub fn heading(contest: &Match, games: &[PlayedGame], is_interrupted: bool) -> String {
    let state = if is_interrupted { "stopped after " } else { "" };
    format!("{}: {state}{}", game(contest.start.kind()).title, GAME.counted(games.len()))
}

/// Two players stay in the order in which they were given, and more are ranked.
pub fn ranking(contest: &Match, games: &[PlayedGame]) -> Vec<String> {
    let entrants = 0..contest.entrants.len();
    let mut rows: Vec<(String, MatchScore)> = entrants
        .map(|entrant| (contest.name(entrant).to_owned(), MatchScore::of(entrant, games)))
        .collect();
    let conclusion = match &rows[..] {
        [(one, score), (other, _)] => Some(conclusion(one, other, score)),
        _ => None,
    };
    if conclusion.is_none() {
        rows.sort_by(|(_, one), (_, other)| other.share().total_cmp(&one.share()));
        for ((name, _), rank) in rows.iter_mut().zip(1..) {
            *name = format!("{rank}. {name}");
        }
    }
    let mut lines = table("Player", &rows);
    if let Some(remark) = repetition(games).or(conclusion) {
        lines.extend([String::new(), remark]);
    }
    lines
}

/// How long each program of the user's has thought.
pub fn times(contest: &Match, games: &[PlayedGame]) -> Vec<String> {
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1000.0);
    let mut lines = Vec::new();
    for (place, (name, entrant)) in contest.entrants.iter().enumerate() {
        let thinking_time = ThinkingTime::of(place, games);
        if entrant.seat.program().is_some() && !thinking_time.longest.is_zero() {
            lines.push(format!(
                "{name} took {} a move, and {} at most.",
                milliseconds(thinking_time.mean()),
                milliseconds(thinking_time.longest)
            ));
        }
    }
    lines
}

/// The cause of every forfeit, and then the details of each entrant's first forfeit and first board
/// mismatch.
pub fn faults(contest: &Match, games: &[PlayedGame]) -> Vec<String> {
    let mut causes: Vec<((usize, String), Vec<usize>)> = Vec::new();
    let mut explanations = Vec::new();
    let mut have_mismatched = BTreeSet::new();
    for (played, number) in games.iter().zip(1..) {
        for (side, mismatch) in &played.mismatches {
            let entrant = played.entrants[side.index()];
            if have_mismatched.insert(entrant) {
                explanations.push((number, programs::mismatch(contest.name(entrant), mismatch)));
            }
        }
        let Some((forfeit, cause)) = played.forfeit.as_ref().zip(forfeit(played)) else {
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
        causes
            .iter()
            .map(|((loser, cause), numbers)| forfeits(contest.name(*loser), numbers, cause)),
    );
    for (number, explanation) in
        explanations.into_iter().filter(|(_, explanation)| !explanation.details.is_empty())
    {
        lines.extend([String::new(), format!("In game {number}, {}", explanation.headline)]);
        lines.extend(explanation.details);
    }
    lines
}
