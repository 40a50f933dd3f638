//! What is wrong with someone's program, in its author's own terms.

use std::fmt;
use std::time::Duration;

use super::games::game;
use super::grammar::alternatives;
use super::moves;
use crate::engine::{Move, Position, Program, Refusal, Shape, Square};
use crate::play::Failure;
use crate::play::failure::{BadReturn, BoardMismatch};
use crate::play::python::{CutShort, values};
use crate::play::workers::Crash;

pub const ABOUT_PROGRAMS: &str = "Play a Python file's choose_move, or a program in any language.";
pub const ABOUT_RETRYING: &str = "Trying again reloads the program.";
pub const NEEDS_PERMISSION: &str = "This saved game names a program, which can do anything that you can. Start it only if you trust it.";

/// A sentence, and preformatted lines to go under it.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub headline: String,
    pub details: Vec<String>,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.details.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

/// What the program did, to follow its name: "raised IndexError".
fn fault(failure: &Failure) -> String {
    match failure {
        Failure::Crashed(Crash(cause)) => format!("failed while thinking: {cause}"),
        Failure::Error(error) => format!("gave no move: {error:#}"),
        Failure::Illegal(wanted, refusal) => format!("tried {wanted}. {}", moves::refusal(refusal)),
        Failure::CannotStart(cause) => format!("cannot start: {cause}"),
        Failure::NoPython(tried) => {
            format!(
                "needs Python 3.7 or later, but {} would not run. Install it, or set OVERLEAP_PYTHON to its path",
                alternatives(tried)
            )
        }
        Failure::OldPython { name, version } => format!(
            "needs Python 3.7 or later, but {name} is {version}. Set OVERLEAP_PYTHON to the path of a newer one"
        ),
        Failure::UnsupportedGame(kind) => format!("can only play {}", game(*kind).title),
        Failure::Absent => {
            "was part of the program that saved this game, and is not here".to_owned()
        }
        Failure::NoChooseMove => "has no function called choose_move".to_owned(),
        Failure::UnsupportedStart => {
            "makes its board with new_game(), so it can only play from the usual start".to_owned()
        }
        Failure::Exited { status: Some(status), .. } => {
            format!("exited with status {status}, without a move")
        }
        Failure::Exited { status: None, .. } => {
            "ended, or closed its output, without a move".to_owned()
        }
        Failure::TooSlow(limit) | Failure::Silent(limit) => {
            format!("gave no answer within {}", seconds(*limit))
        }
        Failure::Stopped => "was stopped before it answered".to_owned(),
        Failure::EndlessLine(bytes) => format!("wrote {bytes} bytes without ending the line"),
        Failure::Answered(line, refusal) => {
            format!("answered {line:?}. {}", moves::refusal(refusal))
        }
        Failure::Raised { call: Some(call), name, .. } => format!("raised {name} in {call}"),
        Failure::Raised { call: None, name, .. } => format!("raised {name} as it was loaded"),
        Failure::Returned { shown, .. } => format!("returned {shown}, which is not a legal move"),
    }
}

fn indented<'a>(lines: impl IntoIterator<Item = &'a String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

/// The details under a failure's headline. The program was asked about `position`.
pub(super) fn evidence(failure: &Failure, position: &Position) -> Vec<String> {
    let in_notation = || {
        vec![
            format!("Position: {position}"),
            format!("Legal moves: {}", Move::list(&position.moves())),
        ]
    };
    match failure {
        Failure::Illegal(..) => in_notation(),
        Failure::Answered(..) => [
            in_notation(),
            vec![
                "The answer is one move on a line. Anything else belongs on standard error."
                    .to_owned(),
            ],
        ]
        .concat(),
        Failure::Exited { last_lines, .. } if !last_lines.is_empty() => {
            ["It last printed:".to_owned()].into_iter().chain(indented(last_lines)).collect()
        }
        Failure::Silent(_) => {
            vec!["If it did answer, it has to end the line and flush it.".to_owned()]
        }
        Failure::Raised { name, traceback, .. } => {
            let advice = if name == "EOFError" {
                Some("Nobody is at the keyboard, so a function cannot ask for input.")
            } else {
                let has_nulls = traceback.iter().any(|line| line.contains("null bytes"));
                has_nulls.then_some("The file may be in UTF-16. Save it as UTF-8.")
            };
            traceback.iter().cloned().chain(advice.map(str::to_owned)).collect()
        }
        Failure::Returned { bad_return, .. } => {
            let legal = format!("Legal moves: {}", legal_moves(position));
            vec![format!("{}.", explain_bad_return(bad_return, position)), legal]
        }
        _ => Vec::new(),
    }
}

/// `position` is the one that the program was asked about, or the start if it failed before that.
pub fn failure(name: &str, failure: &Failure, position: &Position) -> Explanation {
    let mut details = evidence(failure, position);
    if let Failure::Raised { call: Some(call), .. } | Failure::Returned { call, .. } = failure {
        details.extend([String::new(), format!("The call was {call}, and the game's board is:")]);
        details.extend(board(position));
    }
    Explanation { headline: headline(name, failure), details }
}

pub fn headline(name: &str, failure: &Failure) -> String {
    format!("{name} {}.", fault(failure))
}

/// On one line that starts with the kind of fault: "illegal move", "exception", "exit" or "time".
pub fn forfeit(failure: &Failure, position: &Position) -> String {
    match failure {
        Failure::Returned { shown, bad_return, .. } => {
            format!("illegal move: returned {shown}. {}", explain_bad_return(bad_return, position))
        }
        Failure::Illegal(..) | Failure::Answered(..) | Failure::EndlessLine(_) => {
            format!("illegal move: {}", fault(failure))
        }
        Failure::Raised { traceback, .. } => {
            format!("exception: {}", traceback_in_brief(traceback))
        }
        Failure::Crashed(_) | Failure::Error(_) => format!("exception: {}", fault(failure)),
        Failure::TooSlow(_) | Failure::Silent(_) | Failure::Stopped => {
            format!("time: {}", fault(failure))
        }
        _ => format!("exit: {}", fault(failure)),
    }
}

pub fn mismatch(name: &str, mismatch: &BoardMismatch) -> Explanation {
    let when = match mismatch.after {
        Some((ply, played)) => format!("after move {} ({played})", ply.div_ceil(2)),
        None => "from the start".to_owned(),
    };
    Explanation {
        headline: format!("{name}'s own board differs from the real one {when}."),
        details: vec![
            format!("The call:       {}", mismatch.call),
            format!("It gave:        {}", mismatch.found),
            format!("It should give: {}", mismatch.expected),
            "overleap verify checks all of a file's rules.".to_owned(),
        ],
    }
}

pub fn cut_short(name: &str, CutShort { cause, line }: &CutShort) -> String {
    let verb = if cause.ends_with("()") { "calls" } else { "raises" };
    format!(
        "{name} {verb} {cause} as it loads, from line {line}, so only its functions are used. Put that under: if __name__ == \"__main__\":"
    )
}

/// What starting `program` would run.
pub fn command(program: &Program) -> String {
    match program {
        Program::Python(path) => format!("Python runs {path}"),
        other => other.text().to_owned(),
    }
}

pub fn still_thinking(name: &str, time: Duration, key: &str) -> String {
    format!("{name} has had {} s. Press {key} to stop it.", time.as_secs())
}

/// "(None, 0)", "((2, 1), (3, 2))".
pub fn of_move(shape: Shape, legal: Move) -> String {
    values::shown(&values::of_move(shape, legal))
}

pub(super) fn legal_moves(position: &Position) -> String {
    let moves: Vec<String> =
        position.moves().into_iter().map(|legal| of_move(position.shape(), legal)).collect();
    moves.join(", ")
}

/// A sentence without its full stop.
fn explain_bad_return(bad_return: &BadReturn, position: &Position) -> String {
    let shape = position.shape();
    match bad_return {
        BadReturn::Form if shape.is_row() => {
            "A move is (start, end), or (None, end) to place a piece".to_owned()
        }
        BadReturn::Form => {
            "A move is the origin and each landing square, as in ((2, 1), (3, 2))".to_owned()
        }
        BadReturn::OffBoard(square) if shape.is_row() => {
            format!("There is no square {square}; they run from 0 to {}", shape.last().index())
        }
        BadReturn::OffBoard(square) => format!("{square} is not one of the board's dark squares"),
        BadReturn::Refused(Refusal::Ambiguous(_)) => {
            "More than one route leads there, so give every landing square".to_owned()
        }
        BadReturn::Refused(refusal) => moves::refusal_naming(refusal, &|square: &Square| {
            values::shown(&values::square(shape, *square))
        }),
    }
}

/// The board as a file is given it, under the indices of its squares. A wide row comes in parts.
pub fn board(position: &Position) -> Vec<String> {
    const SQUARES_A_LINE: usize = 13;
    let indices = |indices: std::ops::Range<usize>| -> String {
        indices.map(|index| format!("{index:>3}  ")).collect::<String>().trim_end().to_owned()
    };
    let rows = values::letters(position);
    if !position.shape().is_row() {
        let numbered = |(index, letters): (usize, &String)| {
            format!("{index} {}", values::printed_row(letters))
        };
        let heading = format!("  {}", indices(0..rows.len()));
        return [heading].into_iter().chain(rows.iter().enumerate().map(numbered)).collect();
    }
    let (width, printed) = (position.shape().square_count(), values::printed_row(&rows[0]));
    let letters: Vec<char> = printed.chars().collect();
    let parts =
        letters.chunks(letters.len() / width * SQUARES_A_LINE).zip((0..).step_by(SQUARES_A_LINE));
    parts
        .flat_map(|(part, first)| {
            [indices(first..width.min(first + SQUARES_A_LINE)), part.iter().collect()]
        })
        .collect()
}

/// The exception, and the innermost place: "IndexError: list index out of range (game.py, line 12)".
fn traceback_in_brief(traceback: &[String]) -> String {
    let exception = traceback.iter().find(|line| !line.starts_with(' ')).map_or("", String::as_str);
    let place = traceback.iter().rev().find_map(|line| {
        let (path, rest) = line.trim_start().strip_prefix("File \"")?.split_once("\", ")?;
        Some(format!(" ({}, {})", path.rsplit(['/', '\\']).next()?, rest.split(',').next()?))
    });
    format!("{exception}{}", place.unwrap_or_default())
}
