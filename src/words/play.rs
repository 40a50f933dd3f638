//! What a table reports, and what is said at one.

use std::time::Instant;

use super::games::{game, side};
use super::players::{self, PlayerNames};
use super::{coach, moves, programs};
use crate::engine::Side;
use crate::engine::game::Turn;
use crate::play::workers::Crash;
use crate::play::{GameEvent, Session};

pub const SILENT_DISK: &str = "the disk does not answer, so the last changes may not be saved";

pub fn report(player_names: &PlayerNames, report: &GameEvent) -> String {
    let kind = player_names.kind;
    match report {
        GameEvent::Moved { before, played } => {
            moves::in_full(player_names, Turn { before, played: *played })
        }
        GameEvent::Proved(assessment) => {
            format!("Proved: {}.", coach::assessment(kind, *assessment))
        }
        GameEvent::Ended(outcome) => moves::outcome(player_names, *outcome),
        GameEvent::Rated(_) => "The game counts towards your rating.".to_owned(),
        GameEvent::Undone => "Undone.".to_owned(),
        GameEvent::Redone => "Redone.".to_owned(),
        GameEvent::NothingToUndo => "There is nothing to undo.".to_owned(),
        GameEvent::NothingToRedo => "There is nothing to redo.".to_owned(),
        GameEvent::Refused(refusal) => format!("{}.", moves::refusal(refusal)),
        GameEvent::NotYourTurn => "It is the computer's turn.".to_owned(),
        GameEvent::NoAgreedDraws => format!("{} has no agreed draws.", game(kind).title),
        GameEvent::NoDrawOnOffer => "No draw is on offer now.".to_owned(),
        GameEvent::DrawOffered(asked) => {
            format!("Does {} accept a draw?", player_names.name(*asked))
        }
        GameEvent::DrawAccepted(asked) => {
            format!("{} accepts the draw.", player_names.name(*asked))
        }
        GameEvent::DrawDeclined(asked) => {
            format!("{} declines the draw.", player_names.name(*asked))
        }
        GameEvent::Failed(failed, cause) => programs::headline(player_names.name(*failed), cause),
        GameEvent::BoardMismatch(side, mismatch) => {
            programs::mismatch(player_names.name(*side), mismatch).headline
        }
        GameEvent::Saved(path) => format!("Saved as {}", path.display()),
        GameEvent::Forked(path) => format!(
            "The saved file has changed, so the game goes on in a new one: {}",
            path.display()
        ),
        GameEvent::NothingToSave => "The game will be saved from its first move.".to_owned(),
        GameEvent::NotSaved(problem) => format!("{}.", not_saved(problem)),
        GameEvent::SavingFails(problem) => {
            format!("Warning: this game is not being saved: {problem}.")
        }
    }
}

pub fn not_saved(problem: &str) -> String {
    format!("Not saved: {problem}")
}

pub fn crash(Crash(cause): &Crash) -> String {
    format!("Work in the background failed: {cause}")
}

/// "American checkers. Human plays Dark. Computer (Club) plays Light. Capture or block ..."
pub fn introduction(session: &Session) -> String {
    let kind = session.game().kind();
    let [first, second] = Side::BOTH.map(|played| {
        format!("{} plays {}", players::title(session.seat(played)), side(kind, played))
    });
    format!("{}. {first}. {second}. {}", game(kind).title, game(kind).goal)
}

/// "Dark to move. You must jump. 4:05 left."
pub fn turn(session: &Session, now: Instant) -> String {
    let position = session.game().position();
    let mut text = format!("{} to move.", PlayerNames::of_names(session).name(position.side()));
    if !position.compelled().is_empty() {
        text += " You must jump.";
    }
    if let Some(clock) = session.clock() {
        text += &format!(" {} left.", players::clock_face(clock.left(position.side(), now)));
    }
    text
}

/// `asked` is the person who has to answer.
pub fn draw_offer(player_names: &PlayerNames, asked: Side) -> String {
    format!(
        "{} offers a draw. {}",
        player_names.name(!asked),
        report(player_names, &GameEvent::DrawOffered(asked))
    )
}

pub fn ask_to_resign(player_names: &PlayerNames, side: Side) -> String {
    if player_names.is_you(side) {
        "Resign?".to_owned()
    } else {
        format!("Resign for {}?", player_names.name(side))
    }
}
