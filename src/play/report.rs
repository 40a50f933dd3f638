//! What a table is told, and what it tells.

use std::path::PathBuf;

use super::failure::{BoardMismatch, Failure};
use crate::engine::coach::assessment::Assessment;
use crate::engine::{Move, Outcome, Position, Refusal, Side};
use crate::store::results::RatedGame;

/// What the people at a table can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameCommand {
    Play(Move),
    /// Against the computer, back to the person's own turn.
    Undo,
    Redo,
    Resign,
    OfferDraw,
    /// Ends the game, if an offer still stands.
    AgreeDraw,
    /// Asks the program whose turn it is for its best move so far, even in a pause.
    MoveNow,
    /// Starts the program on this side afresh after a failure, and goes on.
    Retry(Side),
    /// Ends the game as a loss for the program on this side.
    Forfeit(Side),
    Pause,
    Resume,
    /// Notes that a hint, a threat or an analysis was used.
    TakeHelp,
    /// Saves the game now, and from now on.
    Save,
}

#[derive(Debug)]
pub enum GameEvent {
    Moved {
        before: Position,
        played: Move,
    },
    /// The program that has just moved has proved a win.
    Proved(Assessment),
    Ended(Outcome),
    /// The game that has just ended counts towards its player's rating.
    Rated(RatedGame),
    Undone,
    Redone,
    NothingToUndo,
    NothingToRedo,
    Refused(Refusal),
    NotYourTurn,
    NoAgreedDraws,
    NoDrawOnOffer,
    /// A person on this side has to answer.
    DrawOffered(Side),
    /// The program on this side is willing.
    DrawAccepted(Side),
    DrawDeclined(Side),
    /// The program on this side gave no legal move, and the game is paused.
    Failed(Side, Failure),
    /// The program on this side has a board of its own, and that is no longer the real one.
    BoardMismatch(Side, BoardMismatch),
    /// Only in answer to `GameCommand::Save`.
    Saved(PathBuf),
    /// Something else changed the file, so the game is now in this new one.
    Forked(PathBuf),
    NothingToSave,
    /// In answer to `GameCommand::Save`, with the cause.
    NotSaved(String),
    /// Once for each run of failures, with the cause.
    SavingFails(String),
}
