//! What is found out about each function, and which function each failure is put down to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use strum::IntoStaticStr;

use crate::engine::{Move, Position, Side};
use crate::play::failure::Failure;
use crate::play::python::host::{Answer, Call};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    Placement,
    Step,
    Jump,
}

/// The rule that an illegal move or placement breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Breach {
    NotAPiece,
    OwnPieceAtHome,
    EnemyAtHome,
    NotHome,
    OffBoard,
    NoPiece,
    EnemysPiece,
    Taken,
    NotDiagonal,
    Backwards,
    TooFar,
    OverNothing,
    OverOwn,
}

impl Breach {
    /// For a piece of `mover` that goes so many squares `forwards` in a straight line, to an empty
    /// square. `None` if that is legal.
    pub fn of_reach(mover: Side, forwards: i64, jumped: Option<Side>) -> Option<Breach> {
        match (forwards, jumped) {
            (..1, _) => Some(Breach::Backwards),
            (1, _) => None,
            (2, None) => Some(Breach::OverNothing),
            (2, Some(side)) => (side == mover).then_some(Breach::OverOwn),
            _ => Some(Breach::TooFar),
        }
    }
}

/// A way of going wrong. Failures with the same fault are counted together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The exception's type, and the line of the traceback that says where.
    Raises(String, String),
    Hangs,
    Exits,
    ReturnsNone,
    NotTrueOrFalse,
    NotASet,
    NotAMove,
    NotACount,
    NotACodeAndBoard,
    LosesBoard,
    Allows(Breach),
    Refuses(MoveKind),
    Omits(MoveKind),
    OnlyOneMove,
    IllegalChoice,
    ChoosesWithoutMoves,
    /// Holds the code that was due.
    WrongCode(&'static str),
    WrongBoard(MoveKind),
    ChangesBoard,
    WrongCount,
    /// `pieces` counts wrongly after it, and its own later answers show that the board is wrong.
    LosesTrack,
    NotIterable,
    NotSquares,
    WrongWidth,
    NotEmpty,
    SharesBoard,
    WrongStart,
}

/// What a call should return.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// As Python would show it.
    Value(String),
    Board,
    LegalMove,
    Anything,
}

/// A call that went wrong.
pub struct Example {
    pub position: Position,
    /// The hops that led to a checkers position.
    pub played: Vec<Move>,
    pub call: Call,
    pub answer: Result<Answer, Failure>,
    pub wanted: Wanted,
    /// What a row should hold afterwards.
    pub wanted_row: Option<String>,
}

impl Example {
    /// The least is shown: an unfinished game, of the usual width, with the least on it or behind it.
    fn awkwardness(&self) -> impl Ord + use<> {
        let position = &self.position;
        let usual = Position::start(position.kind()).shape().square_count();
        let is_over = Side::BOTH.iter().all(|&side| position.with_side(side).outcome().is_some());
        let pieces = position.count(Side::First) + position.count(Side::Second);
        (is_over, position.shape().square_count().abs_diff(usual), self.played.len(), pieces)
    }
}

#[derive(Clone)]
pub struct Failed {
    pub function: &'static str,
    pub fault: Fault,
    pub example: Arc<Example>,
    /// Another function that it is put down to.
    pub excuse: Option<Obstacle>,
}

/// Why a function was not checked in full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// It calls this function, which is missing or differs.
    Calls(&'static str),
    /// Its boards have to be made or seen through this function, which is missing or differs.
    Needs(&'static str),
    TooSlow,
    /// The file could not be loaded, or not again after it had hung.
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Agrees,
    Differs,
    Missing,
    Unchecked,
}

pub struct Tally {
    pub fault: Fault,
    pub count: usize,
    pub example: Arc<Example>,
}

#[derive(Default)]
pub struct Finding {
    pub function: &'static str,
    pub is_missing: bool,
    /// A function of the file's that may be a misspelling of the missing one.
    pub lookalike: Option<String>,
    pub calls: usize,
    /// The calls with at least one fault.
    pub failures: usize,
    /// The commonest first.
    pub faults: Vec<Tally>,
    pub obstacle: Option<Obstacle>,
    /// It thinks for so long that it was given only the main boards.
    pub is_spared: bool,
}

impl Finding {
    pub fn status(&self) -> Status {
        match self {
            Finding { is_missing: true, .. } => Status::Missing,
            Finding { failures: 1.., .. } => Status::Differs,
            Finding { obstacle: Some(_), .. } | Finding { calls: 0, .. } => Status::Unchecked,
            _ => Status::Agrees,
        }
    }

    /// Takes in this function's share of `failed`.
    pub fn count(&mut self, failed: &[Failed]) {
        let mut calls = HashSet::new();
        for Failed { fault, example, excuse, .. } in
            failed.iter().filter(|failed| failed.function == self.function)
        {
            if excuse.is_some() {
                self.obstacle = *excuse;
                continue;
            }
            calls.insert(Arc::as_ptr(example));
            let Some(tally) = self.faults.iter_mut().find(|tally| tally.fault == *fault) else {
                self.faults.push(Tally {
                    fault: fault.clone(),
                    count: 1,
                    example: example.clone(),
                });
                continue;
            };
            tally.count += 1;
            if example.awkwardness() < tally.example.awkwardness() {
                tally.example = example.clone();
            }
        }
        self.failures = calls.len();
        self.faults.sort_by_key(|tally| std::cmp::Reverse(tally.count));
    }
}

/// Puts a failure down to a function that was called on the way, if that fails on the same board.
pub fn excuse_callers(failed: &mut [Failed], calls: impl Fn(&str, &str) -> bool) {
    let board = |failed: &Failed| failed.example.position.with_side(Side::First).to_string();
    let mut failing: HashMap<String, Vec<&'static str>> = HashMap::new();
    for failed in failed.iter().filter(|failed| failed.excuse.is_none()) {
        let functions = failing.entry(board(failed)).or_default();
        if !functions.contains(&failed.function) {
            functions.push(failed.function);
        }
    }
    // A result of the wrong type is a function's own doing.
    let may_be_passed_on = |failed: &&mut Failed| failed.fault != Fault::NotASet;
    for failed in failed.iter_mut().filter(may_be_passed_on) {
        let is_called =
            |other: &&str| calls(failed.function, other) && !calls(other, failed.function);
        let callee = failing.get(&board(failed)).into_iter().flatten().copied().find(is_called);
        failed.excuse = failed.excuse.or(callee.map(Obstacle::Calls));
    }
}
