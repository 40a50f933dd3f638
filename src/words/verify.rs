//! The reports of `verify`: one for a file's author, and a table for a class.

use super::games::game;
use super::grammar::{CALL, FILE, listed};
use super::{programs, table};
use crate::engine::{GameKind, Move, Position};
use crate::play::Failure;
use crate::play::python::values;
use crate::play::python::verify::{
    Breach, Example, Exercise, Fault, Finding, MoveKind, Obstacle, Status, Tally, Unverifiable,
    Verification, Wanted,
};

/// Further faults of a function are named, without an example.
const MOST_EXAMPLES: usize = 5;
const LONGEST_FUNCTION: usize = 12;

fn move_kind(kind: MoveKind) -> &'static str {
    match kind {
        MoveKind::Placement => "a placement",
        MoveKind::Step => "a step",
        MoveKind::Jump => "a jump",
    }
}

fn breach(breach: Breach) -> &'static str {
    match breach {
        Breach::NotAPiece => "placing something that is neither '▲' nor '■'",
        Breach::OwnPieceAtHome => "placing a piece on top of its own side's",
        Breach::EnemyAtHome => "placing a piece on top of an enemy",
        Breach::NotHome => "placing a piece away from its own end",
        Breach::OffBoard => "a square that is off the board",
        Breach::NoPiece => "a move from an empty square",
        Breach::EnemysPiece => "a move of the other side's piece",
        Breach::Taken => "a move on to a square that is taken",
        Breach::NotDiagonal => "a move that is not along a diagonal",
        Breach::Backwards => "a move backwards",
        Breach::TooFar => "a move that goes too far",
        Breach::OverNothing => "a jump over an empty square",
        Breach::OverOwn => "a jump over its own side's piece",
    }
}

/// To follow the function's name.
fn fault(fault: &Fault) -> String {
    let fixed = match fault {
        Fault::Raises(name, _) => return format!("raises {name}"),
        Fault::Allows(broken) => return format!("allows {}", breach(*broken)),
        Fault::Refuses(kind) => return format!("refuses {} that is legal", move_kind(*kind)),
        Fault::Omits(kind) => return format!("leaves out {}", move_kind(*kind)),
        Fault::WrongBoard(kind) => {
            return format!("leaves the wrong board after {}", move_kind(*kind));
        }
        Fault::WrongCode(code) => return format!("gives another code where '{code}' is due"),
        Fault::Hangs => "hangs, as in a loop that never ends",
        Fault::Exits => "ends the whole program",
        Fault::ReturnsNone => "returns None, as a function does when it reaches no return",
        Fault::NotTrueOrFalse => "returns something other than True or False",
        Fault::NotASet => "returns something other than a set",
        Fault::NotAMove => "gives something that does not have the form of a move",
        Fault::NotACount => "returns something other than a whole number",
        Fault::NotACodeAndBoard => "returns something other than a code and a board",
        Fault::LosesBoard => "returns something else in place of the board",
        Fault::OnlyOneMove => "stops at the first move that it finds",
        Fault::IllegalChoice => "chooses a move that is not legal",
        Fault::ChoosesWithoutMoves => "does not return None when there is no move",
        Fault::ChangesBoard => "changes the board when it should not",
        Fault::WrongCount => "counts wrongly",
        Fault::LosesTrack => "leaves a man behind, or loses one, in the last of the moves below",
        Fault::NotIterable => "makes a board that cannot be iterated, or only once",
        Fault::NotSquares => {
            "makes a board whose iteration gives something other than ' ', '▲' and '■'"
        }
        Fault::WrongWidth => "makes a board whose len(), or number of squares, is not n",
        Fault::NotEmpty => "makes a board that is not empty",
        Fault::SharesBoard => {
            "makes boards that share their squares, so a move on one shows on the next"
        }
        Fault::WrongStart => "seems to put the men on the wrong squares",
    };
    fixed.to_owned()
}

/// What is worth adding under the example of `fault`.
fn advice(Tally { fault, example, .. }: &Tally) -> Option<&'static str> {
    let is_at_start = !example.position.shape().is_row() && example.played.is_empty();
    match fault {
        Fault::WrongStart => Some(
            "Men stand where row + column is odd: Dark's on rows 0 to 2, and Light's on rows 5 to 7.",
        ),
        Fault::Refuses(_) | Fault::Allows(Breach::NoPiece) if is_at_start => {
            Some("If move is right, then new_game has put the men somewhere else.")
        }
        Fault::SharesBoard => Some("Make a whole new board in each call, and keep none."),
        Fault::ChangesBoard if !example.position.shape().is_row() => {
            Some("After that, a call goes wrong that is right without it.")
        }
        _ => None,
    }
}

fn hops(played: &[Move], position: &Position) -> Vec<String> {
    let hops: Vec<String> =
        played.iter().map(|&hop| programs::of_move(position.shape(), hop)).collect();
    hops.chunks(4).map(|line| format!("  {},", line.join(", "))).collect()
}

fn setting(Example { position, played, .. }: &Example) -> Vec<String> {
    if position.shape().is_row() {
        return programs::board(position);
    }
    let origin =
        if played.is_empty() { "On a new board" } else { "After these moves from a new board" };
    let picture = "the men stand like this, with 'b' for Dark and 'w' for Light:";
    let intro = match played[..] {
        [] => vec![format!("{origin} {picture}")],
        _ => {
            [vec![format!("{origin}:")], hops(played, position), vec![picture.to_owned()]].concat()
        }
    };
    [intro, programs::board(position)].concat()
}

fn example(tally: &Tally) -> Vec<String> {
    let Example { position, call, answer, wanted, wanted_row, .. } = &*tally.example;
    let takes_board = call.arguments.first().is_some_and(|first| first.is_object());
    let mut lines = if takes_board { setting(&tally.example) } else { Vec::new() };
    let wanted_row = wanted_row.as_deref().map(values::printed_row);
    let call = call.text();
    match answer {
        Ok(answer) => {
            lines.push(format!("{call} returned {}", answer.shown));
            let row = values::row_after(answer).filter(|row| Some(row) != wanted_row.as_ref());
            if let Some((row, wanted)) = row.zip(wanted_row) {
                lines.push(format!("After it, list(board) is {row}"));
                lines.push(format!("It should be             {wanted}"));
            }
        }
        Err(failure @ Failure::Raised { name, .. }) => {
            lines.push(format!("{call} raised {name}:"));
            lines.extend(programs::evidence(failure, position));
        }
        Err(Failure::Exited { .. }) => lines.push(format!("{call} never returned")),
        Err(failure) => lines.push(programs::headline(&call, failure)),
    }
    let wanted = match wanted {
        Wanted::Value(value) => Some(value.clone()),
        Wanted::LegalMove => Some(format!("one of {}", programs::legal_moves(position))),
        Wanted::Board => Some("a board".to_owned()),
        Wanted::Anything => None,
    };
    let is_as_wanted =
        |wanted: &String| answer.as_ref().is_ok_and(|answer| answer.shown == *wanted);
    lines.extend(
        wanted
            .filter(|wanted| !is_as_wanted(wanted))
            .map(|wanted| format!("It should return {wanted}")),
    );
    lines.extend(advice(tally).map(str::to_owned));
    lines
}

/// To follow the function's name.
fn verdict(finding: &Finding) -> String {
    let calls = CALL.counted(finding.calls);
    match (finding.status(), finding.obstacle) {
        (Status::Missing, _) => match &finding.lookalike {
            Some(name) => format!("is MISSING; did you mean {name} to have that name?"),
            None => "is MISSING".to_owned(),
        },
        (Status::Differs, _) => format!("DIFFERS, on {} of {calls}", finding.failures),
        (Status::Agrees, _) if finding.is_spared => {
            format!("agrees, on {calls}. It thinks for long, so it had only the main boards")
        }
        (Status::Agrees, _) => format!("agrees, on {calls}"),
        (_, Some(Obstacle::Calls(other))) => {
            format!("is not checked in full: it calls {other}, so mend that first")
        }
        (_, Some(Obstacle::Needs(other))) => {
            format!("is not checked in full: its checks need {other}, so mend that first")
        }
        (_, Some(Obstacle::TooSlow)) => {
            format!("is not checked in full: it is too slow, and had only {calls}")
        }
        (_, Some(Obstacle::File) | None) => "is not checked".to_owned(),
    }
}

/// Each of a function's faults, after a blank line.
fn faults(finding: &Finding) -> Vec<String> {
    let mut lines = Vec::new();
    for (place, tally) in finding.faults.iter().enumerate() {
        let headline =
            format!("{} {} ({})", finding.function, fault(&tally.fault), CALL.counted(tally.count));
        lines.push(String::new());
        if place < MOST_EXAMPLES {
            lines.push(headline + ":");
            lines.extend(example(tally).iter().map(|line| format!("  {line}")));
        } else {
            lines.push(headline + ".");
        }
    }
    lines
}

/// All that there is to say of one function, for a program to pass on.
pub fn message(name: &str, verification: &Verification, finding: &Finding) -> String {
    let first = match problem(name, verification) {
        Some(problem) => problem.to_string(),
        None => format!("{} {}", finding.function, verdict(finding)),
    };
    let note = verification.cut_short.iter().map(|cut| programs::cut_short(name, cut));
    [vec![first], note.collect(), faults(finding)].concat().join("\n")
}

/// Why nothing in the file could be checked.
pub fn problem(name: &str, verification: &Verification) -> Option<programs::Explanation> {
    Some(match verification.problem.as_ref()? {
        Unverifiable::Failed(failure) => {
            programs::failure(name, failure, &Position::start(GameKind::default()))
        }
        Unverifiable::NoExercise => {
            let has = |exercise: Exercise| {
                format!("{} has {}.", game(exercise.kind).title, listed(&exercise.required()))
            };
            let mut details = Exercise::all().map(has).to_vec();
            details.push(
                "They belong at the top level, and not in a class or under an if.".to_owned(),
            );
            details.push("To try a choose_move alone, use overleap match.".to_owned());
            details
                .extend(verification.cut_short.as_ref().map(|cut| programs::cut_short(name, cut)));
            programs::Explanation { headline: format!("{name} has no rules to check."), details }
        }
    })
}

pub fn report(name: &str, verification: &Verification) -> Vec<String> {
    let title = verification.exercise.map_or("", |exercise| game(exercise.kind).title);
    let mut lines = vec![format!("{name}, checked as {title}:"), String::new()];
    let line = |finding: &Finding| {
        format!("  {:LONGEST_FUNCTION$}  {}", finding.function, verdict(finding))
    };
    lines.extend(verification.findings.iter().map(line));
    if let Some(cut) = &verification.cut_short {
        lines.extend([String::new(), programs::cut_short(name, cut)]);
    }
    lines.extend(verification.findings.iter().flat_map(faults));
    lines
}

/// "check_move and moves differ from the rules; choose_move is missing".
pub fn shortfall(verification: &Verification) -> String {
    let forms = [
        (Status::Differs, "differs from the rules", "differ from the rules"),
        (Status::Missing, "is missing", "are missing"),
        (Status::Unchecked, "could not be checked in full", "could not be checked in full"),
    ];
    let clause = |(status, one, many)| {
        let findings = verification.findings.iter().filter(|finding| finding.status() == status);
        match &findings.map(|finding| finding.function).collect::<Vec<_>>()[..] {
            [] => None,
            [function] => Some(format!("{function} {one}")),
            functions => Some(format!("{} {many}", listed(functions))),
        }
    };
    forms.into_iter().filter_map(clause).collect::<Vec<_>>().join("; ")
}

/// A table for each exercise, and then a line for each file that has more to it than its row.
pub fn class(graded: &[(String, Verification)]) -> Vec<String> {
    let mut lines = Vec::new();
    for exercise in Exercise::all() {
        let own = graded
            .iter()
            .filter(|(_, graded)| graded.exercise.is_some_and(|own| own.kind == exercise.kind));
        let row = |(name, verification): &(String, Verification)| {
            let cell = |&function: &&str| match verification.status_of(function) {
                Some(Status::Agrees) => "ok",
                Some(Status::Differs) => "DIFFERS",
                Some(Status::Missing) => "MISSING",
                Some(Status::Unchecked) => "?",
                None => "",
            };
            [name.as_str()]
                .into_iter()
                .chain(exercise.functions.iter().map(cell))
                .map(str::to_owned)
                .collect()
        };
        let headings =
            [game(exercise.kind).title].into_iter().chain(exercise.functions.iter().copied());
        let rows: Vec<Vec<String>> =
            [headings.map(str::to_owned).collect()].into_iter().chain(own.map(row)).collect();
        if rows.len() > 1 {
            lines.extend(table::aligned(&rows, usize::MAX).into_iter().chain([String::new()]));
        }
    }
    for (name, verification) in graded {
        let cut_short = verification.cut_short.as_ref().map(|cut| programs::cut_short(name, cut));
        lines.extend(problem(name, verification).map(|problem| problem.headline).or(cut_short));
    }
    let right = graded.iter().filter(|(_, verification)| verification.is_right()).count();
    lines.push(format!("{right} of {} agree in everything.", FILE.counted(graded.len())));
    if right < graded.len() {
        lines.push(
            "? means that another fault stood in the way. Verify one file to see its faults."
                .to_owned(),
        );
    }
    lines
}

pub fn nothing_in(folder: &str) -> String {
    let [first, second] = Exercise::all().map(|exercise| exercise.file_name);
    format!("{folder} has no {first} or {second}")
}
