//! An open game, and the one place that decides when and where it is saved.
//!
//! One's own game is saved in the `GameStore` at every change. Any other is written only on request.
//! Writes run in order on the I/O thread, and come back as `SaveEvent`s.

mod editor;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;

use super::rating;
use super::services::Services;
use super::session::Session;
use super::workers::{Crash, Job};
use crate::engine::game::GameResult;
use crate::engine::{Game, pdn};
use crate::store::disk::Conflict;
use crate::store::files::cause_first;
use crate::store::games::SaveFile;
use crate::store::pdn_file::{FileGame, PdnFile};
use crate::store::results::RatedGame;
use editor::{EditHistory, UserContent};

pub use editor::{EditError, GameEditor};

pub struct Document {
    content: Content,
    history: EditHistory,
    /// The writes under way, oldest first.
    writes: VecDeque<Write>,
    /// The person has said that unsaved work may go.
    is_discarded: bool,
}

enum Content {
    Own(Box<OwnGame>),
    /// A game from a PDN file, a paste or the analysis board.
    Record {
        game: Box<Game>,
        file: Option<FileGame>,
        /// It had no result when it was opened, so a move at its end continues the main line.
        is_open_ended: bool,
    },
}

/// A game that is played here.
struct OwnGame {
    session: Session,
    /// Only the I/O thread locks it, so that each save knows what the one before it wrote.
    file: Arc<Mutex<Option<SaveFile>>>,
    /// Where the last save that has ended put it.
    path: Option<PathBuf>,
    autosaves: bool,
    /// It has changed since the last save began.
    is_dirty: bool,
    /// Why the last save failed.
    problem: Option<String>,
}

struct Write {
    purpose: Purpose,
    job: Job<Result<Written>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Autosave,
    /// A person has asked for their own game to be saved, and is waiting to hear.
    SaveOwn,
    SaveInFile,
    SaveAs,
    Rating,
}

enum Written {
    InStore(PathBuf),
    InFile(FileGame, UserContent),
    /// The game itself was not written, but there may be something to say.
    Nothing(Option<SaveEvent>),
}

/// What came of a write, where that is worth saying. Each string is the cause of a failure.
#[derive(Debug)]
pub enum SaveEvent {
    /// One's own game was saved on request.
    Saved(PathBuf),
    /// Its file was changed or made read-only, so the game is now in this new one.
    Forked(PathBuf),
    /// A save was asked for before the first move.
    NothingToSave,
    NotSaved(String),
    /// Sent once for each run of failed autosaves.
    AutosaveFails(String),
    SavedInFile {
        name: String,
    },
    NotSavedInFile(String),
    NotSavedAs(String),
    /// The document was closed with work unsaved, which is now in this file.
    Recovered(PathBuf),
    NotRecovered(String),
    NotRated(String),
    /// Another copy or fork of this game was finished first.
    RatedBefore(RatedGame),
    /// Another program has given help with this game, so its result was not recorded.
    HelpedElsewhere(RatedGame),
    /// These lines of the results cannot be read.
    BadResults(Vec<usize>),
}

impl SaveEvent {
    pub fn is_trouble(&self) -> bool {
        use SaveEvent::{Forked, HelpedElsewhere, NothingToSave, RatedBefore, Saved, SavedInFile};
        let is_saved = matches!(self, Saved(_) | Forked(_) | NothingToSave | SavedInFile { .. });
        !is_saved && !matches!(self, RatedBefore(_) | HelpedElsewhere(_))
    }
}

/// What has to be asked before a game can be saved.
pub enum SaveNeeds {
    FileName,
    /// Leave to change someone's file. `Document::allow_changes` gives it.
    Consent {
        name: String,
    },
}

impl Document {
    pub fn of_session(mut session: Session) -> Document {
        session.ensure_id();
        Document::new(Content::Own(Box::new(OwnGame {
            path: session.path().map(Path::to_owned),
            file: Arc::new(Mutex::new(session.file.take())),
            autosaves: session.autosave.unwrap_or(!session.is_watched()),
            is_dirty: false,
            problem: None,
            session,
        })))
    }

    /// `file` is where it was read from, if anywhere.
    pub fn of_record(game: Game, file: Option<FileGame>) -> Document {
        let is_open_ended = game.result() == GameResult::Open || game.root().children.is_empty();
        Document::new(Content::Record { game: Box::new(game), file, is_open_ended })
    }

    fn new(content: Content) -> Document {
        let history = EditHistory::default();
        Document { content, history, writes: VecDeque::new(), is_discarded: false }
    }

    pub fn game(&self) -> &Game {
        match &self.content {
            Content::Own(own) => &own.session.game,
            Content::Record { game, .. } => game,
        }
    }

    /// `None` unless it is one's own game.
    pub fn session(&self) -> Option<&Session> {
        self.own().map(|own| &own.session)
    }

    /// A copy of the game with the tags that its file has, to export or to play on from.
    pub fn record(&self, now: Instant) -> Game {
        self.session().map_or_else(|| self.game().clone(), |session| session.record(now))
    }

    /// Where one's own game is saved.
    pub fn own_path(&self) -> Option<&Path> {
        self.own()?.path.as_deref()
    }

    /// Whether it is one's own game, and saved at `path`. It counts a save that has not been polled.
    pub fn is_saved_at(&self, path: &Path) -> bool {
        let latest = || Some(self.own()?.file.try_lock()?.as_ref()?.path == path);
        self.own_path() == Some(path) || latest() == Some(true)
    }

    /// The file that any other game is in.
    pub fn file(&self) -> Option<&Arc<PdnFile>> {
        match &self.content {
            Content::Record { file, .. } => file.as_ref().map(|game| &game.file),
            Content::Own(_) => None,
        }
    }

    fn own(&self) -> Option<&OwnGame> {
        if let Content::Own(own) = &self.content { Some(own) } else { None }
    }

    fn own_mut(&mut self) -> Option<&mut OwnGame> {
        if let Content::Own(own) = &mut self.content { Some(own) } else { None }
    }

    // Playing.

    /// For the controller, which calls `mark_dirty` after any change that the file should show.
    pub(super) fn session_mut(&mut self) -> Option<&mut Session> {
        self.own_mut().map(|own| &mut own.session)
    }

    /// The game, for play. Edits that were made before cannot be undone after it.
    pub(super) fn game_to_play(&mut self) -> &mut Game {
        self.history = EditHistory::default();
        self.content.game_mut()
    }

    pub(super) fn mark_dirty(&mut self) {
        if let Some(own) = self.own_mut() {
            own.is_dirty = true;
        }
    }

    /// Advice on one's own game marks it as assisted, unless it is over.
    pub fn note_help(&mut self) {
        if let Some(own) = self.own_mut()
            && own.session.finish.is_none()
            && !own.session.is_assisted
        {
            own.session.is_assisted = true;
            own.is_dirty = true;
        }
    }

    /// Records the result of a game that has just ended, if it counts towards a rating.
    pub(super) fn rate(&mut self, services: &Services) -> Option<RatedGame> {
        let rated = rating::rated_game(&self.own().filter(|own| own.autosaves)?.session)?;
        let (game, folders) = (rated.clone(), services.folders.clone());
        // Queued before the final save. Otherwise `rating::load` could rebuild a missing file of
        // results with this game in it, and it would seem to have been rated before.
        self.start(Purpose::Rating, services, move || {
            if rating::has_assisted_copy(&game, &folders) {
                return Ok(Written::Nothing(Some(SaveEvent::HelpedElsewhere(game))));
            }
            let bad_lines = rating::load(&folders)?.bad_lines;
            Ok(Written::Nothing(if game.record(&folders)? {
                (!bad_lines.is_empty()).then_some(SaveEvent::BadResults(bad_lines))
            } else {
                Some(SaveEvent::RatedBefore(game))
            }))
        });
        Some(rated)
    }

    // Studying.

    /// Until `end_study`, the cursor may go anywhere, and one's own game is still saved as it stood.
    pub fn begin_study(&mut self) {
        if let Some(session) = self.session_mut() {
            session.begin_study();
        }
    }

    pub(super) fn end_study(&mut self) {
        self.is_discarded = false;
        if let Some(session) = self.session_mut() {
            session.end_study();
        }
    }

    /// `walk` may only move the cursor.
    pub fn walk<T>(&mut self, walk: impl FnOnce(&mut Game) -> T) -> T {
        walk(self.content.game_mut())
    }

    /// Every edit goes through here. One's own game that was not being saved is, once it has work in it.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut GameEditor) -> T) -> T {
        let revision = self.revision();
        let played = self.session().map(Session::plies_played);
        let is_open_ended = matches!(self.content, Content::Record { is_open_ended: true, .. });
        let game = self.content.game_mut();
        let outcome =
            edit(&mut GameEditor { game, history: &mut self.history, played, is_open_ended });
        if let Content::Own(own) = &mut self.content
            && self.history.revision != revision
        {
            own.is_dirty = true;
            own.autosaves |= self.history.has_new_work;
            own.session.has_begun |= self.history.has_new_work;
        }
        outcome
    }

    /// Goes up with every edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.history.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Whether a tag of this name may be changed or added.
    pub fn check_tag(&self, name: &str) -> Result<(), EditError> {
        editor::check_tag(self.game(), self.own().is_some(), name)
    }

    /// A copy for the reviewing thread, with its cursor after the last move that was played.
    pub fn to_review(&self) -> Game {
        let mut game = self.game().clone();
        game.go_to_main(self.session().map_or(usize::MAX, Session::plies_played));
        game
    }

    // Saving.

    /// Whether a person has made edits that are not on the disk, nor on their way there.
    pub fn has_unsaved_edits(&self) -> bool {
        self.history.has_new_work
            && !self.is_discarded
            && self.own().is_none_or(|own| own.problem.is_some())
    }

    /// Whether closing one's own game would lose moves.
    pub fn has_unsaved_moves(&self) -> bool {
        self.own().is_some_and(|OwnGame { session, autosaves, problem, .. }| {
            session.has_begun && (problem.is_some() || (!autosaves && session.finish.is_none()))
        })
    }

    /// Why the last save of one's own game failed.
    pub fn save_problem(&self) -> Option<&str> {
        self.own()?.problem.as_deref()
    }

    pub fn is_writing(&self) -> bool {
        !self.writes.is_empty()
    }

    pub fn set_discarded(&mut self, is_discarded: bool) {
        self.is_discarded = is_discarded;
    }

    /// Saves it because a person has asked. One's own game is then saved at every change.
    pub fn save(&mut self, services: &Services, now: Instant) -> Result<(), SaveNeeds> {
        match &mut self.content {
            Content::Own(own) => {
                own.autosaves = true;
                self.save_own(Purpose::SaveOwn, services, now);
            }
            Content::Record { file: Some(target), game, .. } if target.file.path.is_some() => {
                if !target.file.may_change() {
                    return Err(SaveNeeds::Consent { name: target.file.name.clone() });
                }
                let (target, game, folders) =
                    (target.clone(), game.clone(), services.folders.clone());
                self.start(Purpose::SaveInFile, services, move || {
                    target.write(&folders, &game)?;
                    Ok(Written::InFile(target, UserContent::of(&game)))
                });
            }
            Content::Record { .. } => return Err(SaveNeeds::FileName),
        }
        Ok(())
    }

    pub fn allow_changes(&self) {
        if let Some(file) = self.file() {
            file.allow_changes();
        }
    }

    /// Writes a new file. It is saved there from then on, unless it is one's own game.
    pub fn save_as(&mut self, path: PathBuf, services: &Services, now: Instant) {
        let (record, work) = (self.record(now), UserContent::of(self.game()));
        let folders = services.folders.clone();
        self.start(Purpose::SaveAs, services, move || {
            Ok(Written::InFile(PdnFile::create(&folders, &path, &record)?, work))
        });
    }

    /// Takes in the writes that have ended, and starts an autosave if one is due. Changes that come
    /// faster than the disk are saved together. It never blocks.
    pub fn poll(&mut self, services: &Services, now: Instant) -> Vec<SaveEvent> {
        let events = self.await_writes(Duration::ZERO);
        if self.writes.iter().all(|write| write.purpose != Purpose::Autosave) {
            self.autosave(services, now);
        }
        events
    }

    /// Sends any change to the disk now, behind a save under way, and tries again after a failure.
    pub fn flush(&mut self, services: &Services, now: Instant) {
        if self.save_problem().is_some() {
            self.mark_dirty();
        }
        self.autosave(services, now);
    }

    /// Takes in the writes that end within `timeout`.
    pub fn await_writes(&mut self, timeout: Duration) -> Vec<SaveEvent> {
        let started = Instant::now();
        let mut events = Vec::new();
        let has_ended =
            |write: &mut Write| write.job.wait(timeout.saturating_sub(started.elapsed()));
        while let Some(Write { purpose, mut job }) = self.writes.pop_front_if(has_ended) {
            let outcome = job.latest().unwrap_or_else(|Crash(cause)| Some(Err(anyhow!(cause))));
            events.extend(outcome.and_then(|outcome| match outcome {
                Ok(written) => self.take_success(purpose, written),
                Err(error) => self.take_failure(purpose, &error),
            }));
        }
        events
    }

    /// Saves what is due. Work that is still unsaved after that, and not discarded, is recovered.
    pub fn close(mut self, services: &Services, now: Instant) -> Job<Vec<SaveEvent>> {
        self.flush(services, now);
        let game_store = services.game_store.clone();
        services.workers.io_job(move || {
            let mut events = self.await_writes(Duration::MAX);
            events.retain(|event| !matches!(event, SaveEvent::AutosaveFails(_)));
            if self.has_unsaved_edits() || (self.save_problem().is_some() && !self.is_discarded) {
                events.push(match game_store.recover(&pdn::write(&self.record(now))) {
                    Ok(path) => SaveEvent::Recovered(path),
                    Err(error) => SaveEvent::NotRecovered(cause_first(&error)),
                });
            }
            events
        })
    }

    fn autosave(&mut self, services: &Services, now: Instant) {
        if self.own().is_some_and(|own| own.autosaves && own.is_dirty && own.session.has_begun) {
            self.save_own(Purpose::Autosave, services, now);
        }
    }

    fn save_own(&mut self, purpose: Purpose, services: &Services, now: Instant) {
        let Some(own) = self.own_mut() else { return };
        own.is_dirty = false;
        let snapshot = own.session.has_begun.then(|| own.session.snapshot(now));
        let (file, game_store) = (own.file.clone(), services.game_store.clone());
        self.start(purpose, services, move || {
            let Some(snapshot) = snapshot else {
                return Ok(Written::Nothing(Some(SaveEvent::NothingToSave)));
            };
            let mut file = file.lock();
            let saved = game_store.save(file.as_ref(), snapshot)?;
            Ok(Written::InStore(file.insert(saved).path.clone()))
        });
    }

    fn start(
        &mut self,
        purpose: Purpose,
        services: &Services,
        write: impl FnOnce() -> Result<Written> + Send + 'static,
    ) {
        self.writes.push_back(Write { purpose, job: services.workers.io_job(write) });
    }

    fn take_success(&mut self, purpose: Purpose, written: Written) -> Option<SaveEvent> {
        match written {
            Written::InStore(path) => {
                let own = self.own_mut()?;
                own.problem = None;
                match own.path.replace(path.clone()) {
                    Some(earlier) if earlier != path => Some(SaveEvent::Forked(path)),
                    _ => (purpose == Purpose::SaveOwn).then_some(SaveEvent::Saved(path)),
                }
            }
            Written::InFile(target, work) => {
                let name = target.file.name.clone();
                self.history.mark_saved(work, self.content.game_mut());
                if let Content::Record { file, .. } = &mut self.content {
                    *file = Some(target);
                }
                Some(SaveEvent::SavedInFile { name })
            }
            Written::Nothing(event) => event,
        }
    }

    fn take_failure(&mut self, purpose: Purpose, error: &anyhow::Error) -> Option<SaveEvent> {
        let cause = error.downcast_ref().map_or_else(|| cause_first(error), Conflict::to_string);
        match purpose {
            Purpose::Autosave => {
                let had_failed = self.own_mut()?.problem.replace(cause.clone()).is_some();
                (!had_failed).then_some(SaveEvent::AutosaveFails(cause))
            }
            Purpose::SaveOwn => {
                self.own_mut()?.problem = Some(cause.clone());
                Some(SaveEvent::NotSaved(cause))
            }
            Purpose::SaveInFile => Some(SaveEvent::NotSavedInFile(cause)),
            Purpose::SaveAs => Some(SaveEvent::NotSavedAs(cause)),
            Purpose::Rating => Some(SaveEvent::NotRated(cause)),
        }
    }
}

impl Content {
    fn game_mut(&mut self) -> &mut Game {
        match self {
            Content::Own(own) => Arc::make_mut(&mut own.session.game),
            Content::Record { game, .. } => game,
        }
    }
}
