//! What every screen shares: preferences, services, the time, and a line of news.
//!
//! No screen waits for the disk. Writing is an I/O job whose failure becomes a warning, and
//! reading is a job.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::canvas::{Ink, Message};
use super::preferences::Preferences;
use crate::engine::ai::{Budget, Level};
use crate::engine::coach::Analyst;
use crate::engine::{GameKind, Name};
use crate::play::Services;
use crate::play::catalogue::SharedCatalogue;
use crate::play::rating::{self, Rating};
use crate::play::workers::{Crash, Job, Waker};
use crate::play::{Document, SaveEvent};
use crate::play::{people, tablebase};
use crate::store::Folders;
use crate::store::files::cause_first;
use crate::store::pdn_file::PdnFile;
use crate::store::people::{People, Terms, file as people_file};
use crate::store::progress::{self, Attempt, Entry, Progress};
use crate::store::results::{RatedGame, Results};
use crate::store::settings::Settings;
use crate::words;

/// How long a screen that is opening gives the disk to answer, so that keys typed ahead find it
/// ready. After that it goes on without.
pub const DISK_GRACE: Duration = Duration::from_millis(100);

pub struct Context {
    pub preferences: Preferences,
    pub folders: Folders,
    pub people: People,
    /// The playing person's.
    pub progress: Progress,
    /// Everyone's progress as last read, with what has been done since.
    entries: Vec<Entry>,
    /// As read at the start, with the games that have been rated since.
    pub rated_games: Vec<RatedGame>,
    /// The time of the event being handled.
    pub now: Instant,
    pub window: Rect,
    /// Shown until the next key.
    pub notice: Option<Message>,
    /// For the terminal to put on the clipboard.
    pub clipboard: Option<String>,
    /// Recovered files that nobody has opened yet, newest first.
    pub recovered: Vec<PathBuf>,
    /// Set by a screen that has just shown the engine's advice, for `App` to mark the open games.
    pub has_given_help: bool,
    /// The programs' log stays open from game to game, for someone who is editing and trying again.
    pub is_log_open: bool,
    progress_on_disk: Option<Job<Option<Vec<Entry>>>>,
    rated_on_disk: Option<Job<anyhow::Result<Results>>>,
    recovered_on_disk: Option<Job<Vec<PathBuf>>>,
    /// As last sent to the disk.
    saved_settings: Settings,
    saved_people: People,
    /// Why the people could not be read. Then nothing is written over them.
    people_problem: Option<String>,
    /// Each may answer with something to say.
    io_jobs: Vec<Job<Option<Message>>>,
    /// The last writes of the documents that have been closed.
    closing: Vec<Job<Vec<SaveEvent>>>,
    pub services: Rc<Services>,
}

impl Context {
    pub fn new(mut preferences: Preferences, folders: Folders, wake: Waker) -> Context {
        let services = Services::new(&folders, wake);
        let people = people::load(&folders);
        let problem =
            people.as_ref().err().map(|error| words::people::not_read(&cause_first(error)));
        let people = people.unwrap_or_default();
        let own_folders = folders.clone();
        // Whatever is wrong with the file is told by the screens that cannot do without it.
        let progress_on_disk =
            Some(services.workers.io_job(move || progress::load(&own_folders).ok()));
        let own_folders = folders.clone();
        // The first time, this may read every saved game, which no save should have to wait for.
        let rated_on_disk = Some(services.workers.spawn(move |_| rating::load(&own_folders)));
        let mut cx = Context {
            recovered: Vec::new(),
            recovered_on_disk: None,
            has_given_help: false,
            rated_on_disk,
            rated_games: Vec::new(),
            people_problem: problem.clone(),
            notice: preferences.warning.take().or(problem).map(|warning| Ink::Bad.says(warning)),
            saved_people: people.clone(),
            people,
            entries: Vec::new(),
            saved_settings: preferences.settings.clone(),
            services,
            preferences,
            folders,
            progress: Progress::default(),
            now: Instant::now(),
            window: Rect::default(),
            clipboard: None,
            is_log_open: false,
            progress_on_disk,
            io_jobs: Vec::new(),
            closing: Vec::new(),
        };
        cx.look_for_recovered();
        cx
    }

    pub fn settings(&self) -> &Settings {
        &self.preferences.settings
    }

    /// The playing person's choices for a game.
    pub fn terms(&self, kind: GameKind) -> Terms {
        self.people.playing().terms(kind)
    }

    pub fn terms_mut(&mut self, kind: GameKind) -> &mut Terms {
        self.people.playing_mut().terms_mut(kind)
    }

    pub fn rating(&self, kind: GameKind) -> Rating {
        Rating::of(&self.rated_games, self.people.playing(), kind)
    }

    pub fn suited_level(&self, kind: GameKind) -> Level {
        self.rating(kind).suited_level()
    }

    pub fn progress_of(&self, name: Option<&Name>) -> Progress {
        Progress::of(&self.people.person(name), &self.entries, self.people.heir.as_ref())
    }

    /// Takes in everyone's progress, as it has just been read.
    pub fn adopt_progress(&mut self, entries: Vec<Entry>) {
        self.entries = entries;
        self.refresh_progress();
    }

    fn refresh_progress(&mut self) {
        self.progress = self.progress_of(self.people.playing().name.as_ref());
    }

    pub fn tell(&mut self, news: impl Into<String>) {
        self.notice = Some(Ink::Accent.says(news));
    }

    pub fn warn(&mut self, problem: impl Into<String>) {
        self.notice = Some(Ink::Bad.says(problem));
    }

    /// What a job has reported. Its crash becomes a warning.
    pub fn reports<T>(&mut self, job: &mut Job<T>) -> Vec<T> {
        job.collect().unwrap_or_else(|crash: Crash| {
            self.warn(words::play::crash(&crash));
            Vec::new()
        })
    }

    pub fn answer<T>(&mut self, job: &mut Job<T>) -> Option<T> {
        self.reports(job).pop()
    }

    /// Calls `Catalogue::poll`. Its crash becomes a warning.
    pub fn poll(&mut self, catalogue: &SharedCatalogue, includes_mine: bool) {
        if let Err(crash) = catalogue.lock().poll(includes_mine, &self.services) {
            self.warn(words::play::crash(&crash));
        }
    }

    /// Sets the coach to work in the background, with `budget` for each position.
    pub fn run_analyst<T: Send + 'static>(
        &self,
        budget: Budget,
        work: impl FnOnce(&Analyst, &mut (dyn FnMut(T) + Send)) + Send + 'static,
    ) -> Job<T> {
        let engine = self.services.engine.clone();
        let run = move |stop: &AtomicBool, report: &mut (dyn FnMut(T) + Send)| {
            work(&Analyst { budget, engine: &engine, stop }, report);
        };
        self.services.workers.stream(run)
    }

    pub fn io_job(&mut self, work: impl FnOnce() -> Option<Message> + Send + 'static) {
        self.io_jobs.push(self.services.workers.io_job(work));
    }

    pub fn close_document(&mut self, document: Document) {
        self.closing.push(document.close(&self.services, self.now));
    }

    /// Tells the person what came of a write.
    pub fn show_save_event(&mut self, event: &SaveEvent) {
        self.notice = Some(self.message_for(event));
    }

    fn message_for(&mut self, event: &SaveEvent) -> Message {
        if let SaveEvent::RatedBefore(game) | SaveEvent::HelpedElsewhere(game) = event
            && let Some(index) = self.rated_games.iter().rposition(|known| known == game)
        {
            self.rated_games.remove(index);
        }
        let text = words::play::save_event(event);
        if event.is_trouble() { Ink::Bad.says(text) } else { Ink::Accent.says(text) }
    }

    pub fn look_for_recovered(&mut self) {
        let game_store = self.services.game_store.clone();
        self.recovered_on_disk =
            Some(self.services.workers.io_job(move || game_store.unopened_recovered()));
    }

    /// True once, when a search by `look_for_recovered` has just found something.
    pub fn has_found_recovered(&mut self) -> bool {
        let ended = self.recovered_on_disk.take_if(|job| job.wait(Duration::ZERO));
        let Some(found) = ended.and_then(|mut job| self.answer(&mut job)) else { return false };
        self.recovered = found;
        !self.recovered.is_empty()
    }

    /// A recovered file is not offered again once it is opened, and saving in it needs no consent.
    pub fn note_opened(&mut self, file: Arc<PdnFile>) {
        let Some(path) = file.path.clone() else { return };
        if let Some(index) = self.recovered.iter().position(|unopened| *unopened == path) {
            self.recovered.remove(index);
            self.tell(words::study::about_recovered(&path));
        }
        let game_store = self.services.game_store.clone();
        self.services.workers.io_job(move || {
            if game_store.note_opened(&path) {
                file.allow_changes();
            }
        });
        self.look_for_recovered();
    }

    /// Takes in the progress and results that were on the disk at the start, if they come within `timeout`.
    pub fn await_progress(&mut self, timeout: Duration) {
        if let Some(mut job) = self.rated_on_disk.take_if(|job| job.wait(timeout)) {
            match self.answer(&mut job) {
                Some(Ok(Results { games, bad_lines })) => {
                    self.rated_games =
                        Results::of(games.into_iter().chain(self.rated_games.drain(..))).games;
                    if !bad_lines.is_empty() {
                        self.show_save_event(&SaveEvent::BadResults(bad_lines));
                    }
                }
                Some(Err(error)) if self.folders.games().is_ok() => {
                    self.warn(format!("Ratings are not kept: {}", cause_first(&error)));
                }
                _ => {}
            }
        }
        let Some(mut job) = self.progress_on_disk.take_if(|job| job.wait(timeout)) else { return };
        if let Some(earlier) = self.answer(&mut job).flatten() {
            self.entries.splice(0..0, earlier);
            self.refresh_progress();
        }
    }

    fn note(&mut self, name: Option<&Name>, attempt: Attempt) -> Entry {
        let entry = Entry { by: Some(self.people.person(name).name), attempt };
        self.entries.push(entry.clone());
        self.refresh_progress();
        entry
    }

    /// Like `record`, for anyone, and for what is not worth a warning if it cannot be written.
    pub fn record_quietly(&mut self, name: Option<&Name>, attempt: Attempt) {
        let (entry, folders) = (self.note(name, attempt), self.folders.clone());
        self.services.workers.io_job(move || entry.record(&folders));
    }

    /// It counts for the playing person from now on, even if it cannot be written.
    pub fn record(&mut self, attempt: Attempt) {
        let name = self.people.playing().name.clone();
        let (entry, folders) = (self.note(name.as_ref(), attempt), self.folders.clone());
        self.io_job(move || {
            let error = entry.record(&folders).err()?;
            Some(Ink::Bad.says(format!("Progress not saved: {}", cause_first(&error))))
        });
    }

    /// Sends any change in the settings or the people to the disk, and passes on what the disk has had to say.
    pub fn poll_io_jobs(&mut self) {
        self.await_progress(Duration::ZERO);
        let unusable = tablebase::unusable_files(&self.services.engine, &self.folders);
        if let Some(warning) = words::tablebase::unusable_files(&unusable) {
            self.warn(warning);
        }
        if let Some(message) = self.disk_news().pop() {
            self.notice = Some(message);
        }
    }

    /// Waits for the disk, as the program ends. Returns all that went wrong there.
    pub fn finish(&mut self) -> Vec<String> {
        let mut news = self.disk_news();
        let has_answered = self.services.workers.finish();
        news.extend(self.disk_news());
        news.extend((!has_answered).then(|| Ink::Bad.says(words::play::SILENT_DISK)));
        news.into_iter()
            .filter(|message| message.ink == Ink::Bad)
            .map(|message| message.text)
            .collect()
    }

    fn disk_news(&mut self) -> Vec<Message> {
        if self.saved_settings != *self.settings() {
            let new = self.settings().clone();
            let old = std::mem::replace(&mut self.saved_settings, new.clone());
            let file = self.preferences.file.clone();
            self.io_job(move || {
                let problem = file.save(&old, &new).err()?;
                Some(Ink::Bad.says(words::files::settings_not_saved(&problem)))
            });
        }
        if self.saved_people != self.people {
            self.refresh_progress();
            let (new, folders) = (self.people.clone(), self.folders.clone());
            let old = std::mem::replace(&mut self.saved_people, new.clone());
            let problem = self.people_problem.clone();
            self.io_job(move || {
                let save = || people_file::save(&folders, &old, &new).err();
                let not_saved = || Some(words::people::not_saved(&cause_first(&save()?)));
                problem.or_else(not_saved).map(|problem| Ink::Bad.says(problem))
            });
        }
        let mut news = Vec::new();
        for mut job in std::mem::take(&mut self.io_jobs) {
            news.extend(self.answer(&mut job).flatten());
            self.io_jobs.extend(job.is_running().then_some(job));
        }
        for mut job in std::mem::take(&mut self.closing) {
            for event in self.answer(&mut job).unwrap_or_default() {
                news.push(self.message_for(&event));
            }
            self.closing.extend(job.is_running().then_some(job));
        }
        news
    }
}
