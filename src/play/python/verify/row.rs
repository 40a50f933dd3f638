//! Checks Triangle's six functions on every position of the small widths.
//!
//! The exercise leaves these open, so any answer will do: a move from a square that is off the board,
//! `move_piece` with an illegal move, and whether anything can move once a piece has arrived.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::verifier::{Case, Observed, Verifier};
use crate::engine::{GameKind, Move, Piece, Position, Side};
use crate::play::failure::Failure;
use crate::play::python::board::RowStep;
use crate::play::python::host::{Answer, CHOOSE_MOVE, Keep, Slot};
use crate::play::python::values::{self, SHAPES};

pub const FUNCTIONS: &[&str] =
    &["create_board", "place_piece", "check_move", "move_piece", "moves", CHOOSE_MOVE];
/// A file may refuse to make a board that has no room for a jump.
const NARROWEST_NEEDED: usize = 3;
const WIDEST: usize = 6;

/// An index of a row, or `None` for a placement, and the index that it ends on.
type Pair = (Option<i64>, i64);

/// Every position of this width, those with the fewest pieces first.
fn positions(width: usize) -> Vec<Position> {
    let (kind, _) = GameKind::with_widths();
    let row = |number: usize| -> Vec<Option<Piece>> {
        let digit = |place: u32| number / 3usize.pow(place) % 3;
        (0..width as u32)
            .map(|place| digit(place).checked_sub(1).map(|side| Piece::man(Side::BOTH[side])))
            .collect()
    };
    let mut positions: Vec<Position> = (0..3usize.pow(width as u32))
        .filter_map(|number| Position::from_squares(kind, Side::First, &row(number)).ok())
        .collect();
    positions.sort_by_key(|position| position.count(Side::First) + position.count(Side::Second));
    positions
}

/// A bare row, which knows nothing of turns or of who has won.
struct Row {
    position: Position,
    squares: Vec<char>,
}

impl Row {
    fn home(&self, side: Side) -> usize {
        if side == Side::First { 0 } else { self.squares.len() - 1 }
    }

    fn has_arrival(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.squares[self.home(!side)] == SHAPES[side.index()])
    }

    fn moves(&self, side: Side) -> BTreeSet<Pair> {
        let pair = |legal: &Move| {
            (
                (!legal.is_placement()).then_some(legal.origin().index() as i64),
                legal.destination().index() as i64,
            )
        };
        self.position.with_side(side).bare_moves().iter().map(pair).collect()
    }

    fn after(&self, step: RowStep) -> String {
        let mut squares = self.squares.clone();
        match step {
            RowStep::Place(side) if squares[self.home(side)] == ' ' => {
                squares[self.home(side)] = SHAPES[side.index()]
            }
            RowStep::Place(_) => {}
            RowStep::Move(from, to) => {
                squares[from.min(to)..=from.max(to)].fill(' ');
                squares[to] = self.squares[from];
            }
        }
        squares.into_iter().collect()
    }
}

fn is_true(value: &Value) -> Option<bool> {
    match value {
        Value::Null => Some(false),
        Value::Bool(truth) => Some(*truth),
        Value::Number(number) => Some(number.as_i64() != Some(0)),
        _ => None,
    }
}

fn says(result: &Result<Answer, Failure>, truth: bool) -> bool {
    result.as_ref().is_ok_and(|answer| is_true(&answer.value) == Some(truth))
}

/// Whether the call raised one of the errors that authors raise on purpose.
fn is_refusal(result: &Result<Answer, Failure>) -> bool {
    matches!(result, Err(Failure::Raised { name, .. }) if name == "ValueError" || name == "AssertionError")
}

fn letters(verifier: &mut Verifier) -> Result<String, Failure> {
    verifier.call(":letters", &[Slot::Board.held()], Keep::Nothing).map(Answer::into_text)
}

/// Puts `row` in the board's slot. False if the file's own functions cannot make it.
fn set_up(verifier: &mut Verifier, row: &Row) -> bool {
    let is_made = if has_own_type(verifier, row) {
        build(verifier, row)
    } else {
        verifier.call(":same", &[values::lists(&row.position)], Keep::Result(Slot::Board)).is_ok()
    };
    verifier.has_skipped_boards |= !is_made;
    is_made
}

/// Whether the file's boards are anything but plain lists, which we can make without its help. If
/// so, an empty board is left in the slot.
fn has_own_type(verifier: &mut Verifier, row: &Row) -> bool {
    verifier.has("create_board")
        && (verifier
            .call("create_board", &[json!(row.squares.len())], Keep::Result(Slot::Board))
            .is_err()
            || !says(&verifier.call(":is_list", &[Slot::Board.held()], Keep::Nothing), true))
}

fn build(verifier: &mut Verifier, row: &Row) -> bool {
    let is_built = RowStep::all_for(&row.position).into_iter().all(|step| {
        let (function, arguments, keep) = step.call();
        verifier.has(function) && verifier.call(function, &arguments, keep).is_ok()
    });
    is_built && letters(verifier).is_ok_and(|found| found.chars().eq(row.squares.iter().copied()))
}

/// Judges `case` by what is on the board now.
fn test_board(verifier: &mut Verifier, case: &Case, expected: String) -> bool {
    let given = match letters(verifier) {
        Ok(found) => (found != expected).then_some(Observed::Board(found)),
        Err(failure) => Some(Observed::Failure(failure)),
    };
    given.is_none() || verifier.judge(case, given, Observed::Board(expected))
}

fn test_creation(verifier: &mut Verifier, width: usize) {
    let case = Case { function: "create_board", arguments: &[json!(width)], position: None };
    if verifier.should_test(case.function)
        && verifier.test(&case, Keep::Result(Slot::Board), "an empty board", Result::is_ok)
        && test_board(verifier, &case, " ".repeat(width))
    {
        let length = verifier.call(":len", &[Slot::Board.held()], Keep::Nothing);
        let given = match length {
            Ok(answer) if answer.value == json!(width) => return,
            Ok(answer) => Observed::Value(format!("a board whose len() is {}", answer.shown)),
            Err(failure) => Observed::Failure(failure),
        };
        verifier.judge(
            &case,
            Some(given),
            Observed::Value(format!("a board whose len() is {width}")),
        );
    }
}

fn test_step(verifier: &mut Verifier, row: &Row, step: RowStep) {
    let (function, arguments, keep) = step.call();
    if !verifier.should_test(function) || !set_up(verifier, row) {
        return;
    }
    let case = Case { function, arguments: &arguments, position: Some(row.position) };
    let has_answered = match step {
        RowStep::Place(side) => {
            let is_free = row.squares[row.home(side)] == ' ';
            verifier
                .test(&case, keep, &values::shown(&json!(is_free)), |result| says(result, is_free))
        }
        RowStep::Move(..) => verifier.test(&case, keep, "no error", Result::is_ok),
    };
    if has_answered {
        test_board(verifier, &case, row.after(step));
    }
}

fn test_checks(verifier: &mut Verifier, row: &Row) {
    let width = row.squares.len() as i64;
    let legal: BTreeSet<Pair> = Side::BOTH.into_iter().flat_map(|side| row.moves(side)).collect();
    for (from, to) in (0..width).flat_map(|from| (-2..width + 2).map(move |to| (from, to))) {
        let is_on_board = (0..width).contains(&to);
        // Off the board, only where a step or a jump could lead.
        if !verifier.should_test("check_move") || (!is_on_board && from.abs_diff(to) > 2) {
            continue;
        }
        let is_legal = legal.contains(&(Some(from), to));
        let arguments = [Slot::Board.held(), json!(from), json!(to)];
        let case =
            Case { function: "check_move", arguments: &arguments, position: Some(row.position) };
        verifier.test(&case, Keep::Nothing, &values::shown(&json!(is_legal)), |result| {
            says(result, is_legal)
                || (row.has_arrival() && says(result, false))
                || (!is_on_board && is_refusal(result))
        });
    }
}

fn read_pairs(value: &Value) -> Option<BTreeSet<Pair>> {
    let pair = |item: &Value| match item.as_array()?.as_slice() {
        [Value::Null, to] => Some((None, to.as_i64()?)),
        [from, to] => Some((Some(from.as_i64()?), to.as_i64()?)),
        _ => None,
    };
    value.as_array()?.iter().map(pair).collect()
}

fn test_moves(verifier: &mut Verifier, row: &Row, side: Side) {
    let legal = row.moves(side);
    let texts: Vec<String> = legal
        .iter()
        .map(|&(from, to)| values::shown(&values::tuple([json!(from), json!(to)])))
        .collect();
    let expected =
        if legal.is_empty() { "set()".to_owned() } else { format!("{{{}}}", texts.join(", ")) };
    let arguments = [Slot::Board.held(), json!(SHAPES[side.index()])];
    let case = Case { function: "moves", arguments: &arguments, position: Some(row.position) };
    verifier.test(&case, Keep::Nothing, &expected, |result| {
        let given = result.as_ref().ok().and_then(|answer| read_pairs(&answer.value));
        given.is_some_and(|given| given == legal || (row.has_arrival() && given.is_subset(&legal)))
    });
}

fn check_row(verifier: &mut Verifier, row: &Row) {
    let unchanged: String = row.squares.iter().collect();
    if verifier.should_test("check_move") && set_up(verifier, row) {
        test_checks(verifier, row);
    }
    for side in Side::BOTH {
        if verifier.should_test("moves") && set_up(verifier, row) {
            test_moves(verifier, row, side);
            let arguments = [Slot::Board.held(), json!(SHAPES[side.index()])];
            test_board(
                verifier,
                &Case { function: "moves", arguments: &arguments, position: Some(row.position) },
                unchanged.clone(),
            );
        }
        let position = row.position.with_side(side);
        if verifier.may_choose(&position) && set_up(verifier, row) {
            verifier.test_choice(Slot::Board.held(), &position);
        }
        if !row.has_arrival() {
            test_step(verifier, row, RowStep::Place(side));
            for (from, to) in row.moves(side).into_iter().filter_map(|(from, to)| Some((from?, to)))
            {
                test_step(verifier, row, RowStep::Move(from as usize, to as usize));
            }
        }
    }
}

pub fn check_all(verifier: &mut Verifier) {
    for width in 1..=WIDEST {
        if width < NARROWEST_NEEDED
            && verifier.has("create_board")
            && is_refusal(&verifier.call(
                "create_board",
                &[json!(width)],
                Keep::Result(Slot::Board),
            ))
        {
            continue;
        }
        test_creation(verifier, width);
        // A second board must not share the first one's squares.
        let (function, arguments, keep) = RowStep::Place(Side::First).call();
        if verifier.should_test("create_board")
            && verifier.has(function)
            && verifier.call(function, &arguments, keep).is_ok()
        {
            test_creation(verifier, width);
        }
        for position in positions(width) {
            check_row(
                verifier,
                &Row { position, squares: values::letters(&position)[0].chars().collect() },
            );
        }
    }
}
