//! What happens in a game that is being played, and what comes of saving it.

use std::time::Instant;

use super::games::{game, side};
use super::players::{self, PlayerNames};
use super::{assessment, moves, programs};
use crate::engine::Side;
use crate::engine::game::Turn;
use crate::engine::text::printable;
use crate::play::SaveEvent;
use crate::play::workers::Crash;
use crate::play::{GameEvent, Session};
use crate::store::results;

pub const HELP_UNRATES: &str = "A hint or an undo leaves this game unrated.";
pub const BAR_UNRATES: &str = "The evaluation bar leaves this game unrated.";
pub const UNRATED: &str = "unrated: help used";
pub const SILENT_DISK: &str = "the disk does not answer, so the last changes may not be saved";

pub fn event(player_names: &PlayerNames, event: &GameEvent) -> String {
    let kind = player_names.kind;
    match event {
        GameEvent::Moved { before, played } => {
            moves::in_full(player_names, Turn { before, played: *played })
        }
        GameEvent::Proved(proved) => {
            format!("Proved: {}", assessment::in_full(player_names, *proved))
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
        GameEvent::CutShort(side, cut) => programs::cut_short(player_names.name(*side), cut),
        GameEvent::Save(event) => save_event(event),
    }
}

pub fn save_event(event: &SaveEvent) -> String {
    match event {
        SaveEvent::Saved(path) => format!("Saved as {}", path.display()),
        SaveEvent::Forked(path) => format!(
            "The saved file has changed, is in use or is read-only. The game goes on in a new one: {}",
            path.display()
        ),
        SaveEvent::NothingToSave => "The game will be saved from its first move.".to_owned(),
        SaveEvent::NotSaved(cause) => format!("{}.", not_saved(cause)),
        SaveEvent::AutosaveFails(cause) => {
            format!("Warning: this game is not being saved: {cause}.")
        }
        SaveEvent::SavedInFile { name } => format!("Saved in {}", printable(name)),
        SaveEvent::NotSavedInFile(cause) => {
            format!("{}. \"Save as\" puts it in a new file.", not_saved(cause))
        }
        SaveEvent::NotSavedAs(cause) => format!("{}. Type another name.", not_saved(cause)),
        SaveEvent::Recovered(path) => {
            format!("Your unsaved changes are kept in {}", path.display())
        }
        SaveEvent::NotRecovered(cause) => {
            format!("Your unsaved changes could not be kept: {cause}")
        }
        SaveEvent::NotRated(cause) => {
            format!("This game is not rated, as its result cannot be stored: {cause}.")
        }
        SaveEvent::HelpedElsewhere(_) => {
            "This game had help in another window, so it is not rated.".to_owned()
        }
        SaveEvent::RatedBefore(_) => {
            "This game was finished once before, and only that result is rated.".to_owned()
        }
        SaveEvent::BadResults(lines) => {
            let more = match lines.len() - 1 {
                0 => String::new(),
                others => format!(", nor can {others} more"),
            };
            format!(
                "Ratings leave out line {} of {}: it cannot be read{more}.",
                lines[0],
                results::FILE
            )
        }
    }
}

pub fn not_saved(problem: &str) -> String {
    format!("Not saved: {problem}")
}

pub fn crash(Crash(cause): &Crash) -> String {
    format!("Work in the background failed: {cause}")
}

/// "American checkers. Human plays Dark. Computer (Level 12, Club) plays Light. Capture or block ..."
pub fn introduction(session: &Session) -> String {
    let kind = session.game().kind();
    let [first, second] = Side::BOTH.map(|played| {
        format!(
            "{} plays {}",
            players::title(session.seat(played), session.seat(!played)),
            side(kind, played)
        )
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
    for legal in position.moves() {
        if let Some(draw) = session.game().draw_after(&[legal]) {
            text += &format!(" {legal} {}.", moves::draws(draw));
        }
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
        event(player_names, &GameEvent::DrawOffered(asked))
    )
}

pub fn ask_to_resign(player_names: &PlayerNames, side: Side) -> String {
    if player_names.is_you(side) {
        "Resign?".to_owned()
    } else {
        format!("Resign for {}?", player_names.name(side))
    }
}
