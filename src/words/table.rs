//! What a table reports, and what is said at one.

use std::time::Instant;

use super::cast::Cast;
use super::games::{game, side};
use super::{coach, moves, players, programs};
use crate::engine::Side;
use crate::engine::game::Turn;
use crate::play::workers::Crash;
use crate::play::{Report, Session};

pub const SILENT_DISK: &str = "the disk does not answer, so the last changes may not be saved";

pub fn report(cast: &Cast, report: &Report) -> String {
    let kind = cast.kind;
    match report {
        Report::Moved { before, played } => moves::in_full(cast, Turn { before, played: *played }),
        Report::Proved(assessment) => format!("Proved: {}.", coach::assessment(kind, *assessment)),
        Report::Ended(outcome) => moves::outcome(cast, *outcome),
        Report::Rated(_) => "The game counts towards your rating.".to_owned(),
        Report::Undone => "Undone.".to_owned(),
        Report::Redone => "Redone.".to_owned(),
        Report::NothingToUndo => "There is nothing to undo.".to_owned(),
        Report::NothingToRedo => "There is nothing to redo.".to_owned(),
        Report::Refused(refusal) => format!("{}.", moves::refusal(refusal)),
        Report::NotYourTurn => "It is the computer's turn.".to_owned(),
        Report::NoAgreedDraws => format!("{} has no agreed draws.", game(kind).title),
        Report::NoDrawOnOffer => "No draw is on offer now.".to_owned(),
        Report::DrawOffered(asked) => format!("Does {} accept a draw?", cast.name(*asked)),
        Report::DrawAccepted(asked) => format!("{} accepts the draw.", cast.name(*asked)),
        Report::DrawDeclined(asked) => format!("{} declines the draw.", cast.name(*asked)),
        Report::Failed(failed, cause) => programs::headline(cast.name(*failed), cause),
        Report::Drifted(side, drift) => programs::drift(cast.name(*side), drift).headline,
        Report::Saved(path) => format!("Saved as {}", path.display()),
        Report::Forked(path) => format!(
            "The saved file has changed, so the game goes on in a new one: {}",
            path.display()
        ),
        Report::NothingToSave => "The game will be saved from its first move.".to_owned(),
        Report::NotSaved(problem) => format!("{}.", not_saved(problem)),
        Report::SavingFails(problem) => {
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
    let mut text = format!("{} to move.", Cast::of_names(session).name(position.side()));
    if !position.compelled().is_empty() {
        text += " You must jump.";
    }
    if let Some(clock) = session.clock() {
        text += &format!(" {} left.", players::clock_face(clock.left(position.side(), now)));
    }
    text
}

/// `asked` is the person who has to answer.
pub fn draw_offer(cast: &Cast, asked: Side) -> String {
    format!("{} offers a draw. {}", cast.name(!asked), report(cast, &Report::DrawOffered(asked)))
}

pub fn ask_to_resign(cast: &Cast, side: Side) -> String {
    if cast.is_you(side) {
        "Resign?".to_owned()
    } else {
        format!("Resign for {}?", cast.name(side))
    }
}
