//! Why a program gave no legal move.

use std::time::Duration;

use super::workers::Crash;
use crate::engine::{GameKind, Move, Refusal};

#[derive(Debug)]
pub enum Failure {
    Crashed(Crash),
    Error(anyhow::Error),
    Illegal(Move, Refusal),
    /// Holds the cause.
    CannotStart(String),
    /// Holds the interpreters that were tried.
    NoPython(Vec<String>),
    OldPython {
        name: String,
        version: String,
    },
    /// Holds the only game that the program plays.
    UnsupportedGame(GameKind),
    /// A guest of the run that saved the game, or a program that nobody has allowed to start.
    Absent,
    NoChooseMove,
    /// The file makes its own boards, and has no way to make this start.
    UnsupportedStart,
    Exited {
        /// `None` if a signal ended it, or it only closed its output.
        status: Option<i32>,
        last_lines: Vec<String>,
    },
    TooSlow(Duration),
    /// As `TooSlow`, from a program that may only have forgotten to flush.
    Silent(Duration),
    Stopped,
    /// The program wrote this many bytes without ending the line.
    EndlessLine(usize),
    /// The program answered with a line that is no legal move.
    Answered(String, Refusal),
    /// A Python exception. `call` is `None` if it came while the file was loading.
    Raised {
        call: Option<String>,
        /// The exception's type.
        name: String,
        traceback: Vec<String>,
    },
    /// A Python `choose_move` returned something that is no legal move.
    Returned {
        call: String,
        shown: String,
        bad_return: BadReturn,
    },
}

/// What is wrong with what a Python `choose_move` returned.
#[derive(Debug)]
pub enum BadReturn {
    /// It does not have the form of a move.
    Form,
    /// Holds the square, as it was given.
    OffBoard(String),
    Refused(Refusal),
}

/// A Python file's own board is no longer the real one.
#[derive(Clone, Debug)]
pub struct BoardMismatch {
    /// The ply, counted from 1, and its move. `None` if the board was wrong from the start.
    pub after: Option<(usize, Move)>,
    pub call: String,
    pub found: String,
    pub expected: String,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Failure {
        Failure::Error(error)
    }
}
