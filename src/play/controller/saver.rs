//! Keeps one game's file up to date, without ever making its caller wait for the disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use parking_lot::Mutex;

use crate::play::services::Services;
use crate::play::workers::{Crash, Job};
use crate::store::games::{SaveFile, Version};

pub struct Saver {
    /// Only errands lock it, so that each knows what the one before it wrote.
    file: Arc<Mutex<Option<SaveFile>>>,
    /// The latest save, until its outcome has been collected.
    writing: Option<Job<Result<PathBuf>>>,
}

impl Saver {
    pub fn new(file: Option<SaveFile>) -> Saver {
        Saver { file: Arc::new(Mutex::new(file)), writing: None }
    }

    /// Another for the same file.
    pub fn share(&self) -> Saver {
        Saver { file: self.file.clone(), writing: None }
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// It takes the place of a save under way, whose outcome no longer matters.
    pub fn start(&mut self, version: Version, services: &Services) {
        let file = self.file.clone();
        let game_store = services.game_store.clone();
        self.writing = Some(services.workers.io_job(move || {
            let mut file = file.lock();
            let saved = game_store.save(file.as_ref(), version)?;
            Ok(file.insert(saved).path.clone())
        }));
    }

    /// Where the game was saved, or why it was not, once the latest save has ended.
    pub fn collect(&mut self, timeout: Duration) -> Option<Result<PathBuf>> {
        let mut ended = self.writing.take_if(|job| job.wait(timeout))?;
        ended.latest().unwrap_or_else(|Crash(cause)| Some(Err(anyhow!(cause))))
    }

    pub fn hand_over(&mut self) -> Option<Job<Result<PathBuf>>> {
        self.writing.take()
    }
}
