//! A session as a PDN file, and back.

use std::path::{Path, PathBuf};

use std::time::Instant;

use super::fields::{self, BadField, FORMAT, FORMAT_TAG, Field, UNDONE_TAG};
use super::{Series, Session};
use crate::engine::game::{GameResult, Tags};
use crate::engine::pdn::{self, NotOneGame, Problem};
use crate::engine::text::excerpt;
use crate::engine::{Game, Outcome, Refusal, Seat, Side, Termination, TimeControl};
use crate::play::clock::Clock;
use crate::store::games::{SaveFile, Snapshot};

#[derive(Debug)]
pub enum LoadError {
    Unreadable(anyhow::Error),
    Unusable { path: PathBuf, damage: SessionError },
}

/// Why a text cannot be resumed.
#[derive(Debug)]
pub enum SessionError {
    NotOneGame(NotOneGame),
    NotOurs,
    Newer(u32),
    Moves(Problem),
    MissingTag(&'static str),
    BadTag {
        name: String,
        value: String,
    },
    Undone(Refusal),
    /// The moves do not lead to this result.
    Result(String),
}

impl From<BadField> for SessionError {
    fn from(BadField { name, value }: BadField) -> SessionError {
        SessionError::BadTag { name, value }
    }
}

impl Session {
    /// Opens a saved game. A damaged or newer file is an error, and is never written to.
    pub fn load(path: &Path) -> Result<Session, LoadError> {
        let file = SaveFile::open(path).map_err(LoadError::Unreadable)?;
        match read(&file.text()) {
            Ok(session) => Ok(Session { file: Some(file), ..session.with_autosave(true) }),
            Err(damage) => Err(LoadError::Unusable { path: path.to_owned(), damage }),
        }
    }

    /// The whole game with our tags in it, to save, to copy or to look through.
    pub fn record(&self, now: Instant) -> Game {
        let mut game = Game::clone(&self.game);
        let plies_played = self.plies_played();
        let has_more = game.main_steps().nth(plies_played).is_some();
        let outcome = self.finish.map(|finish| finish.outcome);
        let clock = self.clock.as_ref();

        let tags = &mut game.tags;
        // Under study it has this tag already.
        if self.play_cursor.is_none() {
            tags.add_first(GameResult::TAG, self.result().notation());
        }
        tags.add_first(FORMAT_TAG, FORMAT.to_string());
        match clock.map(|clock| clock.control) {
            Some(control) if !control.is_in_whole_seconds() => {
                fields::TIME_CONTROL.put_spare(tags, control.in_seconds());
            }
            control => fields::TIME_CONTROL.put(tags, control.map(TimeControl::in_seconds)),
        }
        for side in Side::BOTH {
            let seconds_left =
                clock.map(|clock| format!("{:.3}", clock.left(side, now).as_secs_f64()));
            fields::seat(side).put(tags, Some(self.seat(side)));
            fields::time_left(side).put(tags, seconds_left);
        }
        fields::TERMINATION
            .put(tags, outcome.and_then(|outcome| fields::termination(outcome.termination)));
        fields::SEED.put(tags, self.seed);
        fields::ASSISTED.put(tags, self.is_assisted.then_some(fields::YES));
        fields::SUITED.put(tags, self.is_suited.then_some(fields::YES));
        fields::GIVEN_PLIES.put(tags, (self.given_plies > 0).then_some(self.given_plies));
        fields::PLIES_PLAYED.put(tags, has_more.then_some(plies_played));
        fields::PLAYED_ON.put(tags, self.played_on.as_ref());
        fields::SERIES_SCORE.put(tags, Some(self.earlier_games).filter(|score| score.games() > 0));
        fields::SIDES_SWAPPED.put(tags, (self.player_one == Side::Second).then_some(fields::YES));
        fields::GAME_ID.put(tags, self.id.as_ref());
        game.into_record()
    }

    pub(in crate::play) fn snapshot(&self, now: Instant) -> Snapshot {
        Snapshot {
            text: pdn::write(&self.record(now)),
            label: self.game.kind().profile().name,
            is_finished: self.finish.is_some(),
        }
    }
}

fn read(text: &str) -> Result<Session, SessionError> {
    let reading = pdn::read_single(text).map_err(|fault| {
        // Someone else's file, or a newer one, need not have the shape of ours.
        let first = pdn::read(text).next();
        let other_fault = first.and_then(|mut first| take_format(&mut first.game.tags).err());
        other_fault.unwrap_or(SessionError::NotOneGame(fault))
    })?;
    let mut game = reading.game;
    let format = take_format(&mut game.tags)?;
    if let Some(problem) = reading.error {
        return Err(SessionError::Moves(problem));
    }
    let session_tags = SessionTags::take(&mut game.tags, format)?;

    game.referee();
    game.go_to(session_tags.plies_played.unwrap_or(usize::MAX));
    if format == 1 {
        game = with_undone_moves(game)?;
    }
    restore_termination(&mut game)?;

    let session = Session::bare(game, session_tags.seats);
    Ok(Session {
        player_one: if session_tags.are_sides_swapped { Side::Second } else { Side::First },
        earlier_games: session_tags.earlier_games,
        seed: session_tags.seed,
        clock: session_tags.clock,
        is_assisted: session_tags.is_assisted,
        is_suited: session_tags.is_suited,
        given_plies: session_tags.given_plies,
        has_begun: true,
        needs_permission: true,
        played_on: session_tags.played_on,
        id: session_tags.id,
        ..session
    })
}

pub(super) fn take_format(tags: &mut Tags) -> Result<u32, SessionError> {
    let written = tags.take(FORMAT_TAG).ok_or(SessionError::NotOurs)?;
    match written.trim().parse() {
        Ok(format @ ..=FORMAT) => Ok(format),
        Ok(format) => Err(SessionError::Newer(format)),
        Err(_) => {
            Err(SessionError::BadTag { name: FORMAT_TAG.to_owned(), value: excerpt(&written) })
        }
    }
}

/// What our tags say, except for how the game ended.
pub(super) struct SessionTags {
    pub seats: [Seat; 2],
    earlier_games: Series,
    are_sides_swapped: bool,
    seed: Option<u64>,
    clock: Option<Clock>,
    is_assisted: bool,
    is_suited: bool,
    given_plies: usize,
    plies_played: Option<usize>,
    played_on: Option<String>,
    id: Option<String>,
}

impl SessionTags {
    pub fn take(tags: &mut Tags, format: u32) -> Result<SessionTags, SessionError> {
        let mut session_tags = SessionTags {
            seats: [
                required(&fields::seat(Side::First), tags)?,
                required(&fields::seat(Side::Second), tags)?,
            ],
            seed: fields::SEED.take(tags)?,
            clock: take_clock(tags)?,
            is_assisted: fields::ASSISTED.take(tags)?.is_some(),
            given_plies: fields::GIVEN_PLIES.take(tags)?.unwrap_or(0),
            is_suited: false,
            plies_played: None,
            played_on: None,
            id: fields::GAME_ID.take(tags)?,
            earlier_games: Series::default(),
            are_sides_swapped: false,
        };
        // In format 1, tags with these names can only be a person's.
        if format >= 2 {
            session_tags.plies_played = fields::PLIES_PLAYED.take(tags)?;
            session_tags.is_suited = fields::SUITED.take(tags)?.is_some();
            session_tags.played_on = fields::PLAYED_ON.take(tags)?;
            session_tags.earlier_games = fields::SERIES_SCORE.take(tags)?.unwrap_or_default();
            session_tags.are_sides_swapped = fields::SIDES_SWAPPED.take(tags)?.is_some();
        }
        Ok(session_tags)
    }
}

fn required<T>(field: &Field<T>, tags: &mut Tags) -> Result<T, SessionError> {
    field.take(tags)?.ok_or_else(|| match tags.get(field.name) {
        Some(value) => SessionError::BadTag { name: field.name.to_owned(), value: excerpt(value) },
        None => SessionError::MissingTag(field.name),
    })
}

/// We write a time control and the times left together, so either alone is a person's own tag.
fn take_clock(tags: &mut Tags) -> Result<Option<Clock>, SessionError> {
    let [first, second] = Side::BOTH.map(fields::time_left);
    let has_both_times = first.is_in(tags) && second.is_in(tags);
    let has_a_time = first.is_in(tags) || second.is_in(tags);
    if has_both_times || (has_a_time && fields::TIME_CONTROL.is_in(tags)) {
        let left = [required(&first, tags)?, required(&second, tags)?];
        return Ok(Some(Clock::resumed(required(&fields::TIME_CONTROL, tags)?, left)));
    }
    fields::TIME_CONTROL.take_spare(tags);
    first.take_spare(tags);
    second.take_spare(tags);
    Ok(None)
}

/// Format 1 kept the moves that could be redone in a tag.
fn with_undone_moves(mut game: Game) -> Result<Game, SessionError> {
    let ply = game.ply();
    let undone = game.tags.take(UNDONE_TAG).unwrap_or_default();
    let mut game = game.with_written_moves(&undone).map_err(SessionError::Undone)?;
    game.go_to(ply);
    Ok(game)
}

/// Declares a termination that the board does not show, and checks the result against the game.
fn restore_termination(game: &mut Game) -> Result<(), SessionError> {
    let result = game.tags.take(GameResult::TAG);
    let result = result.as_deref().unwrap_or(GameResult::Open.notation());
    let written = GameResult::read(result).unwrap_or(GameResult::Open);
    if written == GameResult::Open || game.outcome().is_some() {
        fields::TERMINATION.take_spare(&mut game.tags);
    } else if let Some(termination) = take_termination(&mut game.tags, written)? {
        game.declare(Outcome { winner: written.winner(), termination });
    }
    if GameResult::read(result) == Some(GameResult::of(game.outcome())) {
        Ok(())
    } else {
        Err(SessionError::Result(excerpt(result)))
    }
}

/// If a person has reworded the `Termination` tag, the result stands, with its likeliest cause.
fn take_termination(tags: &mut Tags, result: GameResult) -> Result<Option<Termination>, BadField> {
    let likeliest =
        if result == GameResult::Drawn { Termination::Agreement } else { Termination::Resignation };
    let ours = fields::TERMINATION.take(tags)?;
    Ok(ours.or(tags.get(fields::TERMINATION.name).map(|_| likeliest)))
}
