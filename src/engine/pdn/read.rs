//! Reading whole texts: a collection, one saved game, or a position as a person gives it.

use std::ops::Range;

use super::item::{Item, Kind, Location, Problem, WrittenGame};
use super::print::is_other_format;
use super::resolve::resolve;
use super::scan::Scanner;
use super::tag::{read_tag, starts_tag};
use super::word::{comment_end, is_space};
use crate::engine::game::{Comment, Game};
use crate::engine::sets::{GameKind, Position, PositionError};

/// Far above any real collection, and small enough to hold in memory.
pub const MAX_FILE_BYTES: u64 = 256 * 1024 * 1024;

/// A game as it was read: as much of it as makes sense, and what does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// With the cursor at the start.
    pub game: Game,
    /// Where to read it again.
    pub location: Location,
    /// Its bytes in the text, without the space that follows it.
    pub span: Range<usize>,
    /// False if the header left no position to start from.
    pub is_playable: bool,
    /// Its moves end in a result such as `0-1`, and not in `*` or nothing.
    pub is_closed_by_result: bool,
    /// What cut the game short. The text from there on is kept as a comment.
    pub error: Option<Problem>,
    pub warnings: Vec<Problem>,
}

/// Reads the games in `text` one at a time. A bad game never costs the others.
pub fn read(text: &str) -> impl Iterator<Item = Reading> {
    read_from(text, Location::START)
}

/// Goes on from a `Reading`'s location in the same text.
pub fn read_from(text: &str, location: Location) -> impl Iterator<Item = Reading> {
    readings(text, location, GameKind::STANDARD)
}

fn written_games(text: &str, location: Location) -> impl Iterator<Item = WrittenGame<'_>> {
    let scan = move |location| Scanner::scan(text, location, false);
    std::iter::successors(scan(location), move |last| scan(last.end))
}

/// A game that names no other is of this `kind`. Text between games is the heading of the next.
fn readings(text: &str, location: Location, kind: GameKind) -> impl Iterator<Item = Reading> {
    let text = if location == Location::START && is_other_format(text) { "" } else { text };
    let mut heading = None;
    written_games(text, location).filter_map(move |written| {
        let location = *heading.get_or_insert(written.location);
        let is_fault = |first: &Item| matches!(first.kind, Kind::Fault(_));
        (written.has_substance() || written.items.first().is_some_and(is_fault)).then(|| {
            let mut reading = resolve(text, &written, kind, false);
            reading.game.go_to(0);
            reading.game.heading = all_notes(&text[location.offset..written.location.offset]);
            (heading, reading.location, reading.span.start) = (None, location, location.offset);
            reading
        })
    })
}

/// Why a text is not one whole game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotOneGame {
    NoGame,
    /// It has no final `*`.
    CutShort,
    Several,
}

/// Reads a file of one game, from its tags to its `*`. Whatever stands around that is a note, even
/// if it looks like moves.
pub fn read_single(text: &str) -> Result<Reading, NotOneGame> {
    let (heading, from_tags) = split_notes(text);
    let location = Location::START.advanced(text, text.len() - from_tags.len());
    let written = Scanner::scan(text, location, true).ok_or(NotOneGame::NoGame)?;
    let mut reading = resolve(text, &written, GameKind::STANDARD, true);
    reading.game.go_to(0);
    reading.game.heading = heading;
    if reading.error.is_some() {
        return Ok(reading);
    }

    let after = &text[written.end.offset..];
    if written_games(after, Location::START).any(|more| is_more_than_a_note(&more)) {
        return Err(NotOneGame::Several);
    } else if !written.items.last().is_some_and(Item::is_result) {
        return Err(NotOneGame::CutShort);
    }
    reading.game.afterword = all_notes(after);
    Ok(reading)
}

/// A note may hold a tag or name a move. With both, or with an end of its own, it may be part of a game.
fn is_more_than_a_note(written: &WrittenGame) -> bool {
    let has_star = written.items.iter().any(|item| item.is_result() && item.text == "*");
    (written.has_substance() && has_star) || (written.has_written_tags() && written.has_steps())
}

pub enum NoPosition {
    Bad(PositionError),
    InGame(Problem),
    SeveralGames,
    OtherGame(GameKind),
}

/// The position that `text` gives, with any warnings about it.
pub fn given_position(text: &str, kind: GameKind) -> Result<(Position, Vec<Problem>), NoPosition> {
    let bare_error = match Position::parse(kind, text.trim().trim_matches(['"', '“', '”'])) {
        Ok(position) => return Ok((position, Vec::new())),
        Err(error) => error,
    };
    let is_bare = |text: &str| !text.trim_start().starts_with('[') && text.contains(':');
    let mut readings = readings(text, Location::START, kind);
    match (readings.next(), readings.next()) {
        (None, _) => Err(NoPosition::Bad(bare_error)),
        (Some(_), Some(_)) => Err(NoPosition::SeveralGames),
        (Some(reading), None) if is_bare(text) && !reading.is_playable => {
            Err(NoPosition::Bad(bare_error))
        }
        (Some(Reading { error: Some(problem), .. }), None) => Err(NoPosition::InGame(problem)),
        (Some(Reading { game, .. }), None) if game.kind() != kind => {
            Err(NoPosition::OtherGame(game.kind()))
        }
        (Some(Reading { game, warnings, .. }), None) => Ok((game.main_end().position, warnings)),
    }
}

/// The notes at the start of `text`, and the rest from the first tag on.
pub fn split_notes(text: &str) -> (Vec<Comment>, &str) {
    let mut notes = Vec::new();
    let mut rest = text.trim_start_matches(is_space);
    while !rest.is_empty() && !is_at_tag(rest) {
        let (note, length) = note(rest);
        notes.push(note);
        rest = rest[length..].trim_start_matches(is_space);
    }
    (notes, rest)
}

/// All of `text`, as notes.
pub fn all_notes(text: &str) -> Vec<Comment> {
    let (mut notes, rest) = split_notes(text);
    notes.extend(rest.lines().map(Comment::own_line));
    notes
}

fn is_at_tag(text: &str) -> bool {
    starts_tag(text) || read_tag(text).is_some_and(|tag| !tag.is_broken)
}

/// A comment, or else a line of prose, with its length.
fn note(text: &str) -> (Comment, usize) {
    if text.starts_with('{')
        && let Some(end) = comment_end(text)
    {
        return (Comment::inline(&text[1..end]), end + 1);
    }
    let line = text.lines().next().unwrap_or(text);
    if let Some(comment) = line.strip_prefix('%') {
        return (Comment::own_line(comment), line.len());
    }
    let mut brackets = line.match_indices('[').map(|(at, _)| at);
    let end = brackets.find(|&at| at > 0 && starts_tag(&line[at..])).unwrap_or(line.len());
    (Comment::own_line(format!(" {}", line[..end].trim_end())), end)
}
