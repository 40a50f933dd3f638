//! What `overleap verify` found.

use super::games::game;
use super::grammar::{CALL, FUNCTION, listed};
use super::programs;
use crate::engine::{GameKind, Position};
use crate::play::Failure;
use crate::play::python::verify::{Difference, Finding, Observed, Verification};

const LONGEST_NAME: usize = 12;

pub fn report(name: &str, verification: &Verification) -> Vec<String> {
    let mut lines =
        vec![format!("{name}, checked as {}:", game(verification.kind).title), String::new()];
    for (function, finding) in &verification.findings {
        let verdict = match finding {
            Finding::Missing => "is not in the file".to_owned(),
            Finding::Agrees(0) => "could not be checked without the others".to_owned(),
            Finding::Agrees(calls) => format!("agrees, on {}", CALL.counted(*calls)),
            Finding::Differs(_) => "DIFFERS".to_owned(),
        };
        lines.push(format!("  {function:LONGEST_NAME$}  {verdict}"));
    }
    if verification.has_skipped_boards {
        lines.push(String::new());
        lines.push("Some boards were not tried, since create_board, place_piece and move_piece could not make them.".to_owned());
    }
    for (function, difference) in verification.differences() {
        lines.push(String::new());
        lines.extend(explain(function, difference, verification.kind));
    }
    lines
}

fn explain(function: &str, difference: &Difference, kind: GameKind) -> Vec<String> {
    let mut lines = match &difference.board {
        Some(board) => {
            [vec![format!("{function} differs on this board:")], programs::board(board)].concat()
        }
        None => vec![format!("{function} differs:")],
    };
    let position = difference.board.unwrap_or(Position::start(kind));
    let mut said = vec![difference.call.clone()];
    said.extend(given(
        &difference.given,
        ["returned", "left", "After it, pieces counts"],
        &position,
    ));
    if let Some(expected) = &difference.expected {
        said.extend(given(
            expected,
            ["should return", "should leave", "It should count"],
            &position,
        ));
    }
    lines.extend(said.iter().map(|line| format!("  {line}")));
    lines
}

fn given(
    given: &Observed,
    [returns, leaves, counts]: [&str; 3],
    position: &Position,
) -> Vec<String> {
    match given {
        Observed::Value(value) => vec![format!("It {returns} {value}")],
        Observed::Board(letters) => {
            [vec![format!("It {leaves} the board as:")], programs::row(letters)].concat()
        }
        Observed::Counts([dark, light]) => {
            vec![format!("{counts} {dark} for Dark and {light} for Light")]
        }
        Observed::Failure(Failure::Raised { name, traceback, .. }) => {
            [vec![format!("It raised {name}:")], traceback.clone()].concat()
        }
        Observed::Failure(failure) => {
            [vec![programs::fault_sentence(failure)], programs::evidence(failure, position)]
                .concat()
        }
    }
}

/// "2 functions differ from the rules: check_move and moves".
pub fn verdict(functions: &[&str]) -> String {
    let verb = if functions.len() == 1 { "differs" } else { "differ" };
    format!("{} {verb} from the rules: {}", FUNCTION.counted(functions.len()), listed(functions))
}

pub fn no_exercise(name: &str, exercises: &[(GameKind, &[&str])]) -> String {
    let each: Vec<String> = exercises
        .iter()
        .map(|(kind, functions)| format!("{} has {}", game(*kind).title, listed(functions)))
        .collect();
    format!(
        "{name} has no rules to check. {}. To try a choose_move alone, use overleap match",
        each.join(". ")
    )
}
