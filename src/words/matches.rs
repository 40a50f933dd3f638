//! The report of a match.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::games::game;
use super::grammar::{GAME, MOVE, listed};
use super::{moves, players, programs, review};
use crate::engine::coach::review::Judged;
use crate::engine::search::Value;
use crate::engine::{Game, Move, Position, Program};
use crate::play::matches::{
    Accuracy, Lapse, Match, MatchScore, Placing, PlayedGame, Standing, ThinkingTime,
};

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

/// A move as the author of `program` writes it.
fn in_own_terms(program: Option<&Program>, position: &Position, legal: Move) -> String {
    match program {
        Some(Program::Python(_)) => programs::of_move(position.shape(), legal),
        _ => legal.to_string(),
    }
}

/// A Python file's author knows the board as lists, and not as notation.
fn own_board(program: Option<&Program>, position: &Position) -> Vec<String> {
    if let Some(Program::Python(_)) = program { programs::board(position) } else { Vec::new() }
}

/// Empty if no result was known.
pub fn accuracy(accuracy: &Accuracy, program: Option<&Program>) -> Vec<String> {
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
        .chain(first_lapse.iter().flat_map(|first| lapse(first, program)))
        .collect()
}

fn lapse(
    Lapse { game, position, played, left, best }: &Lapse,
    program: Option<&Program>,
) -> Vec<String> {
    let result = |value: Value| match value {
        Value::Win(_) | Value::EventualWin(_) => "wins",
        Value::Loss(_) | Value::EventualLoss(_) => "loses",
        Value::Draw | Value::Estimate(_) => "draws",
    };
    let shown = |legal| in_own_terms(program, position, legal);
    let mut lines = vec![format!("It first threw one away in game {game}, at {position}")];
    lines.extend(own_board(program, position));
    lines.push(format!(
        "It played {}, which {}. {} {}.",
        shown(*played),
        result(*left),
        shown(best.first()),
        result(best.value)
    ));
    lines
}

/// `worst` has each move with its game's number.
pub fn worst_moves(contest: &Match, entrant: usize, worst: &[(usize, Judged)]) -> Vec<String> {
    let (name, program) = (contest.name(entrant), contest.program(entrant));
    let mut lines = Vec::new();
    for ((game, judged), which) in
        worst.iter().zip(["worst"].into_iter().chain(std::iter::repeat("next worst")))
    {
        let position = &judged.before;
        let shown = |legal| in_own_terms(program, position, legal);
        let side = super::side(position.kind(), judged.side());
        let number = judged.move_number();
        lines.push(String::new());
        lines.push(format!(
            "{name}'s {which} move was in game {game}, as {side}, at move {number}: {position}"
        ));
        lines.extend(own_board(program, position));
        let verdict = judged.verdict.map_or("", review::verdict);
        let [played, best] = [&judged.played, &judged.best].map(|line| shown(line.first()));
        let answer =
            judged.played.moves.get(1).map(|&reply| format!(", which {} answers", shown(reply)));
        lines.push(format!(
            "It played {played} ({verdict}){}. {best} was better.",
            answer.unwrap_or_default()
        ));
    }
    lines
}

pub fn printed(name: &str, game: usize, lines: &[String]) -> Vec<String> {
    let indented = lines.iter().map(|line| format!("  {line}"));
    [format!("In game {game}, {name} printed:")].into_iter().chain(indented).collect()
}

/// Who has printed anything, and if there `is_room`, the end of one game's worth from each. That is a
/// game that it forfeited, if there is one.
pub fn printing(contest: &Match, games: &[PlayedGame], is_room: bool) -> Vec<String> {
    let (mut names, mut lines) = (Vec::new(), Vec::new());
    for entrant in 0..contest.entrants.len() {
        let own = games.iter().zip(1..).filter_map(|(played, number)| {
            let lines = &played.printed[played.side_of(entrant)?.index()];
            (!lines.is_empty()).then(|| (played.forfeiter() != Some(entrant), number, lines))
        });
        if let Some((_, number, last)) = own.min() {
            names.push(contest.name(entrant));
            let last = [&["...".to_owned()], &last[..]].concat();
            lines.extend(
                [vec![String::new()], printed(contest.name(entrant), number, &last)].concat(),
            );
        }
    }
    lines.retain(|_| is_room);
    if !names.is_empty() {
        lines.extend([
            String::new(),
            format!("--log shows what {} printed in every game.", listed(&names)),
        ]);
    }
    lines
}

pub fn left_out(names: &[String]) -> String {
    format!("{} could not start, and did not play", listed(names))
}

/// The cause, if the game was lost by a fault.
pub fn forfeit(played: &PlayedGame) -> Option<String> {
    Some(programs::forfeit(&played.forfeit.as_ref()?.failure, played.game.position()))
}

pub fn heading(contest: &Match, games: &[PlayedGame], is_interrupted: bool) -> String {
    let state = if is_interrupted { "stopped after " } else { "" };
    format!("{}: {state}{}", game(contest.start.kind()).title, GAME.counted(games.len()))
}

/// The points that each row's player took from each column's, with the players numbered in order.
fn cross_table(contest: &Match, standings: &[Standing], games: &[PlayedGame]) -> Vec<String> {
    let numbers = (1..=standings.len()).map(|number| number.to_string());
    let mut rows = vec![["Points against".to_owned()].into_iter().chain(numbers).collect()];
    for (&Standing { entrant, .. }, number) in standings.iter().zip(1..) {
        let points = |other: &Standing| {
            let meetings = games.iter().filter(|played| played.side_of(other.entrant).is_some());
            let MatchScore { won, drawn, .. } = MatchScore::of(entrant, meetings);
            if other.entrant == entrant {
                "-".to_owned()
            } else {
                (won as f64 + drawn as f64 / 2.0).to_string()
            }
        };
        let name = format!("{number} {}", players::shortened(contest.name(entrant), LONGEST_NAME));
        rows.push([name].into_iter().chain(standings.iter().map(points)).collect());
    }
    super::table::aligned(&rows, 1)
}

/// Two players stay in the order in which they were given. More are ranked, and get a cross-table if
/// it fits in so many `columns`.
pub fn ranking(contest: &Match, games: &[PlayedGame], columns: usize) -> Vec<String> {
    let (mut lines, mut conclusion) = (Vec::new(), None);
    if contest.entrants.len() == 2 {
        let rows = [0, 1]
            .map(|entrant| (contest.name(entrant).to_owned(), MatchScore::of(entrant, games)));
        conclusion = Some(self::conclusion(&rows[0].0, &rows[1].0, &rows[0].1));
        lines.extend(table("Player", &rows));
    } else {
        let standings = Standing::all(contest.entrants.len(), games);
        let row = |one: &Standing| {
            (format!("{}. {}", one.rank, contest.name(one.entrant)), one.score.clone())
        };
        lines.extend(table("Player", &standings.iter().map(row).collect::<Vec<_>>()));
        let cross_table = cross_table(contest, &standings, games);
        if cross_table.iter().all(|line| line.width() <= columns) {
            lines.extend([vec![String::new()], cross_table].concat());
        }
    }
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
    lines.splice(0..0, (!lines.is_empty()).then(String::new));
    lines
}

/// Forfeits of one entrant, by one kind of fault.
struct Forfeits {
    loser: usize,
    /// The first one's.
    cause: String,
    count: usize,
    is_varied: bool,
}

/// What forfeits are counted by: the kind of fault, and for an exception its type and place too.
fn kind_of(cause: &str) -> String {
    let mut parts = cause.split(": ");
    match parts.next() {
        Some("exception") => parts.next().into_iter().chain(cause.rsplit(" (").next()).collect(),
        kind => kind.unwrap_or_default().to_owned(),
    }
}

/// Forfeits counted by cause, and then the details of each entrant's first forfeit and first board
/// mismatch.
pub fn faults(contest: &Match, games: &[PlayedGame]) -> Vec<String> {
    let mut counted: Vec<Forfeits> = Vec::new();
    let mut explanations = Vec::new();
    let mut have_mismatched = BTreeSet::new();
    let mut notes = BTreeSet::new();
    for (played, number) in games.iter().zip(1..) {
        for (cut, entrant) in played.cut_short.iter().zip(played.entrants) {
            notes.extend(cut.as_ref().map(|cut| programs::cut_short(contest.name(entrant), cut)));
        }
        for (side, mismatch) in &played.mismatches {
            let entrant = played.entrants[side.index()];
            if have_mismatched.insert(entrant) {
                explanations.push((number, programs::mismatch(contest.name(entrant), mismatch)));
            }
        }
        let (Some(lost), Some(loser), Some(cause)) =
            (&played.forfeit, played.forfeiter(), forfeit(played))
        else {
            continue;
        };
        if counted.iter().all(|known| known.loser != loser) {
            explanations.push((
                number,
                programs::failure(contest.name(loser), &lost.failure, played.game.position()),
            ));
        }
        let is_alike = |known: &&mut Forfeits| {
            known.loser == loser && kind_of(&known.cause) == kind_of(&cause)
        };
        match counted.iter_mut().find(is_alike) {
            Some(known) => {
                known.count += 1;
                known.is_varied |= known.cause != cause;
            }
            None => counted.push(Forfeits { loser, cause, count: 1, is_varied: false }),
        }
    }

    counted.sort_by_key(|forfeits| forfeits.loser);
    let mut lines = Vec::from_iter((!counted.is_empty() || !notes.is_empty()).then(String::new));
    lines.extend(notes);
    lines.extend(counted.into_iter().map(|Forfeits { loser, cause, count, is_varied }| {
        let cause = if is_varied { cause.replacen(": ", ", such as: ", 1) } else { cause };
        format!("{} forfeited {}, by {cause}", contest.name(loser), GAME.counted(count))
    }));
    for (number, explanation) in
        explanations.into_iter().filter(|(_, explanation)| !explanation.details.is_empty())
    {
        lines.extend([String::new(), format!("In game {number}, {}", explanation.headline)]);
        lines.extend(explanation.details);
    }
    lines
}
