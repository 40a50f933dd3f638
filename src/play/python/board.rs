//! Keeps a file's own board in step with a game, through the file's own functions.

use serde_json::{Value, json};

use super::host::{Answer, Call, Host, Keep, Slot};
use super::values::{self, SHAPES};
use crate::engine::sets::profile::ProgrammingExercise;
use crate::engine::{Game, GameKind, Move, Position, Shape, Side, Square};
use crate::play::failure::{BoardMismatch, Failure};
use crate::play::outside::Wait;

pub const ROW_BUILDERS: [&str; 3] = ["create_board", "place_piece", "move_piece"];
pub const CHECKERS_BUILDERS: [&str; 2] = ["new_game", "move"];

/// One change to a row: a piece placed, or moved from one index to another.
#[derive(Clone, Copy)]
pub enum RowStep {
    Place(Side),
    Move(usize, usize),
}

impl RowStep {
    pub fn call(self) -> Call {
        let board = Slot::Board.held();
        match self {
            RowStep::Place(side) => {
                Call::new("place_piece", [board, json!(SHAPES[side.index()])], Keep::Nothing)
            }
            RowStep::Move(from, to) => {
                Call::new("move_piece", [board, json!(from), json!(to)], Keep::IfBoard(Slot::Board))
            }
        }
    }

    /// The steps from an empty row to `position`. Each piece is placed and walked to its square,
    /// the furthest first.
    pub fn all_for(position: &Position) -> Vec<RowStep> {
        let last = position.shape().last().index();
        let mut steps = Vec::new();
        for side in Side::BOTH {
            let from_home =
                |distance: usize| if side == Side::First { distance } else { last - distance };
            for distance in (0..=last).rev() {
                if position.squares()[from_home(distance)].is_some_and(|piece| piece.side == side) {
                    steps.push(RowStep::Place(side));
                    steps.extend(
                        (0..distance)
                            .map(|done| RowStep::Move(from_home(done), from_home(done + 1))),
                    );
                }
            }
        }
        steps
    }
}

pub fn create_board(width: usize) -> Call {
    Call::new("create_board", [json!(width)], Keep::Result(Slot::Board))
}

pub fn new_game() -> Call {
    Call::new("new_game", [], Keep::Result(Slot::Board))
}

pub fn checkers_move(from: Value, to: Value) -> Call {
    Call::new("move", [Slot::Board.held(), from, to], Keep::Second(Slot::Board))
}

pub fn hop(squares: &[Square]) -> Call {
    let [from, to] = [0, 1].map(|end| values::square(Shape::Checkerboard, squares[end]));
    checkers_move(from, to)
}

pub fn pieces(side: Side) -> Call {
    let arguments = [Slot::Board.held(), values::player(Shape::Checkerboard, side)];
    Call::new("pieces", arguments, Keep::Nothing)
}

/// The code, such as "OK", if a checkers `move` returned a code and a board.
pub fn code(answer: &Answer) -> Option<&str> {
    match answer.value.as_array()?.as_slice() {
        [code] => code.as_str(),
        _ => None,
    }
}

#[derive(Default)]
pub struct OwnBoard {
    /// The start and the moves that have been applied to the file's board.
    applied: Option<(Position, Vec<Move>)>,
    mismatch: Option<BoardMismatch>,
    /// Only the first mismatch is reported, since later ones follow from it.
    has_mismatched: bool,
}

/// Whether the file makes its own boards for this game.
fn is_built_by(host: &Host, position: &Position) -> bool {
    let builders: &[&str] = match position.kind().profile().programming_exercise {
        Some(ProgrammingExercise::Triangle) => &ROW_BUILDERS,
        Some(ProgrammingExercise::SimpleCheckers) => &CHECKERS_BUILDERS,
        None => return false,
    };
    builders.iter().all(|builder| host.has(builder))
}

impl OwnBoard {
    /// Fails if the file is written for another game, or its `new_game` cannot make `start`.
    pub fn check_start(host: &Host, start: &Position) -> Result<(), Failure> {
        let games: Vec<Position> = GameKind::ALL
            .iter()
            .map(|&kind| Position::start(kind))
            .filter(|usual| is_built_by(host, usual))
            .collect();
        // A file's `choose_move` can play any game whose board has the same shape as its own.
        if let [only] = games[..]
            && only.shape().is_row() != start.shape().is_row()
        {
            return Err(Failure::UnsupportedGame(only.kind()));
        }
        // Triangle's functions can build any row, but `new_game` makes only the usual start.
        let is_usual = start.kind().profile().programming_exercise
            == Some(ProgrammingExercise::Triangle)
            || start.squares() == Position::start(start.kind()).squares();
        if is_usual || !is_built_by(host, start) { Ok(()) } else { Err(Failure::UnsupportedStart) }
    }

    pub fn take_mismatch(&mut self) -> Option<BoardMismatch> {
        self.mismatch.take()
    }

    /// The board argument for `choose_move`, which is free to change it.
    pub fn lend(&mut self, host: &mut Host, game: &Game, wait: Wait) -> Result<Value, Failure> {
        let position = game.position();
        if !is_built_by(host, position) {
            return Ok(values::lists(position));
        }
        self.catch_up(host, game, wait)?;
        match host.call(&Call::new(":copy", [Slot::Board.held()], Keep::Result(Slot::Spare)), wait)
        {
            Ok(_) => Ok(Slot::Spare.held()),
            // A board that cannot be copied is lent itself, and made afresh next time.
            Err(Failure::Raised { .. }) => {
                self.applied = None;
                Ok(Slot::Board.held())
            }
            Err(other) => Err(other),
        }
    }

    fn catch_up(&mut self, host: &mut Host, game: &Game, wait: Wait) -> Result<(), Failure> {
        let (&start, moves) = game.recent(usize::MAX);
        let done = match self.applied.take() {
            Some((shown_start, shown)) if shown_start == start && moves.starts_with(&shown) => {
                shown.len()
            }
            _ => {
                self.begin(host, &start, wait)?;
                0
            }
        };
        let first_ply = game.ply() - moves.len();
        for (place, &played) in moves.iter().enumerate().skip(done) {
            let ply = first_ply + place;
            let [before, after] = [ply, ply + 1].map(|ply| &game.node_at(ply).position);
            let difference = match before.shape() {
                Shape::Row(_) => play_on_row(host, before.side(), played, after, wait)?,
                Shape::Checkerboard => play_checkers(host, played, after, wait)?,
            };
            self.note(
                difference
                    .map(|mismatch| BoardMismatch { after: Some((ply + 1, played)), ..mismatch }),
            );
        }
        self.applied = Some((start, moves));
        Ok(())
    }

    fn note(&mut self, mismatch: Option<BoardMismatch>) {
        if mismatch.is_some() && !std::mem::replace(&mut self.has_mismatched, true) {
            self.mismatch = mismatch;
        }
    }

    fn begin(&mut self, host: &mut Host, start: &Position, wait: Wait) -> Result<(), Failure> {
        let Shape::Row(width) = start.shape() else {
            OwnBoard::check_start(host, start)?;
            return host.call(&new_game(), wait).map(drop);
        };
        let mut last = create_board(width);
        for step in RowStep::all_for(start) {
            host.call(&std::mem::replace(&mut last, step.call()), wait)?;
        }
        self.note(compare_row(host, last, start, wait)?);
        Ok(())
    }
}

/// Makes `call`, which should leave the file's board as `real`.
fn compare_row(
    host: &mut Host,
    call: Call,
    real: &Position,
    wait: Wait,
) -> Result<Option<BoardMismatch>, Failure> {
    let call = call.looking();
    let answer = host.call(&call, wait)?;
    let found = values::row_after(&answer).unwrap_or(answer.shown);
    let expected = values::printed_row(&values::letters(real)[0]);
    Ok((found != expected).then(|| BoardMismatch {
        after: None,
        call: call.text(),
        found,
        expected,
    }))
}

fn play_on_row(
    host: &mut Host,
    mover: Side,
    played: Move,
    after: &Position,
    wait: Wait,
) -> Result<Option<BoardMismatch>, Failure> {
    let step = if played.is_placement() {
        RowStep::Place(mover)
    } else {
        RowStep::Move(played.origin().index(), played.destination().index())
    };
    compare_row(host, step.call(), after, wait)
}

/// Plays a move hop by hop. The board is opaque, so only the codes and the piece counts can be
/// compared.
fn play_checkers(
    host: &mut Host,
    played: Move,
    after: &Position,
    wait: Wait,
) -> Result<Option<BoardMismatch>, Failure> {
    let mut call = String::new();
    for hop in played.squares().windows(2).map(hop) {
        let answer = host.call(&hop, wait)?;
        call = hop.text();
        if matches!(code(&answer), None | Some("Err")) {
            return Ok(Some(BoardMismatch {
                after: None,
                call,
                found: answer.shown,
                expected: "a legal move's code, and the board".to_owned(),
            }));
        }
    }
    for side in Side::BOTH.into_iter().filter(|_| played.captures() > 0) {
        if host.has("pieces") {
            let answer = host.call(&pieces(side), wait)?;
            if answer.value != json!(after.count(side)) {
                let counted = |count: String| format!("{} == {count}", pieces(side).text());
                return Ok(Some(BoardMismatch {
                    after: None,
                    call,
                    found: counted(answer.shown),
                    expected: counted(after.count(side).to_string()),
                }));
            }
        }
    }
    Ok(None)
}
