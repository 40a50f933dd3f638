//! When a table's game is saved, and what is said about it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::saver::Saver;
use crate::play::report::GameEvent;
use crate::play::services::Services;
use crate::play::session::Session;
use crate::play::workers::Job;
use crate::store::files::cause_first;

pub struct Saving {
    saver: Saver,
    /// Where the game was last known to be.
    path: Option<PathBuf>,
    pub is_wanted: bool,
    /// The game has changed since the last save began.
    pub is_due: bool,
    /// A person has asked, and is waiting to hear.
    is_awaited: bool,
    /// Why the last save failed.
    pub problem: Option<String>,
}

impl Saving {
    pub fn new(session: &Session) -> Saving {
        Saving {
            saver: Saver::new(session.file.clone()),
            path: session.path().map(Path::to_owned),
            is_wanted: session.is_saved.unwrap_or(!session.is_watched()),
            is_due: false,
            is_awaited: false,
            problem: None,
        }
    }

    /// For whoever borrows the game, so that it stays one file.
    pub fn share(&self, session: &Session) -> Saving {
        let Saving { saver, path, is_wanted, .. } = self;
        Saving {
            saver: saver.share(),
            path: path.clone(),
            is_wanted: *is_wanted,
            ..Saving::new(session)
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn request(&mut self, session: &Session) -> Option<GameEvent> {
        self.is_wanted = true;
        self.is_due = true;
        self.is_awaited = session.has_begun;
        (!session.has_begun).then_some(GameEvent::NothingToSave)
    }

    /// Starts a save if one is due. Changes that come faster than the disk are saved together.
    pub fn poll(&mut self, session: &Session, services: &Services, now: Instant) {
        if !self.saver.is_writing() {
            self.flush(session, services, now);
        }
    }

    /// Like `poll`, but it queues behind a save under way.
    pub fn flush(&mut self, session: &Session, services: &Services, now: Instant) {
        if self.is_wanted && self.is_due && session.has_begun {
            self.saver.start(session.version(now), services);
            self.is_due = false;
        }
    }

    pub fn collect(&mut self, timeout: Duration) -> Option<GameEvent> {
        let outcome = self.saver.collect(timeout)?;
        let is_awaited = std::mem::take(&mut self.is_awaited);
        let had_failed = self.problem.take().is_some();
        match outcome {
            Ok(path) => match self.path.replace(path.clone()) {
                Some(earlier) if earlier != path => Some(GameEvent::Forked(path)),
                _ => is_awaited.then_some(GameEvent::Saved(path)),
            },
            Err(error) => {
                let problem = self.problem.insert(cause_first(&error)).clone();
                if is_awaited {
                    Some(GameEvent::NotSaved(problem))
                } else {
                    (!had_failed).then_some(GameEvent::SavingFails(problem))
                }
            }
        }
    }

    pub fn is_writing(&self) -> bool {
        self.saver.is_writing()
    }

    pub fn hand_over(&mut self) -> Option<Job<Result<PathBuf>>> {
        self.saver.hand_over()
    }
}
