//! One's own game while it is studied, and so is at no table or is borrowed from one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::saving::Saving;
use crate::engine::game::GameResult;
use crate::engine::{Game, Side};
use crate::play::editor::GameEditor;
use crate::play::report::GameEvent;
use crate::play::services::Services;
use crate::play::session::Session;
use crate::play::workers::Job;

pub struct OwnGame {
    session: Session,
    saving: Saving,
    /// The table that it came from, which is told of every change.
    lender: Option<Sender<Session>>,
}

impl OwnGame {
    pub fn new(session: Session) -> OwnGame {
        OwnGame { saving: Saving::new(&session), session, lender: None }
    }

    pub(super) fn lent(session: Session, saving: Saving, lender: Sender<Session>) -> OwnGame {
        OwnGame { session, saving, lender: Some(lender) }
    }

    pub fn path(&self) -> Option<&Path> {
        self.saving.path()
    }

    /// The sides that people played.
    pub fn people(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.session.seat(side).is_human()).collect()
    }

    /// Of the tags, it has the result and those that are people's.
    pub fn editor(&self) -> GameEditor {
        let Session { game, finish, .. } = &self.session;
        let mut record = Game::clone(game);
        let result = GameResult::of(finish.map(|finish| finish.outcome));
        record.tags.add_first(GameResult::TAG, result.notation());
        GameEditor::new(record.into_record(), Some(finish.map_or(game.ply(), |finish| finish.ply)))
    }

    /// As its file has it, with the cursor where `editor` has it.
    pub fn record(&self, editor: &GameEditor, now: Instant) -> Game {
        let mut record = self.session.record(now);
        record.go_to_node(editor.game().cursor());
        record
    }

    /// Saves what is written in `editor`. A game that was not being saved is, once a person has worked on it.
    pub fn keep(&mut self, editor: &GameEditor, services: &Services, now: Instant) {
        let game = Arc::make_mut(&mut self.session.game);
        game.adopt_writing(editor.game());
        game.tags.take(GameResult::TAG);
        if editor.has_new_work() {
            self.insist_on_saving();
        }
        self.save(services, now);
    }

    /// For a person who has asked, and is waiting to hear.
    pub fn request_save(&mut self, services: &Services, now: Instant) {
        self.insist_on_saving();
        self.saving.request(&self.session);
        self.save(services, now);
    }

    fn insist_on_saving(&mut self) {
        self.session.has_begun = true;
        self.session.is_saved = Some(true);
        self.saving.is_wanted = true;
    }

    /// The engine's advice on a game that is still going on counts against it.
    pub fn note_help(&mut self, services: &Services, now: Instant) {
        if self.session.finish.is_none() && !self.session.is_assisted {
            self.session.is_assisted = true;
            self.save(services, now);
        }
    }

    fn save(&mut self, services: &Services, now: Instant) {
        self.saving.is_due = true;
        self.saving.flush(&self.session, services, now);
        if let Some(lender) = &self.lender {
            lender.send(self.session.clone()).ok();
        }
    }

    /// What came of the latest save, if that is worth saying.
    pub fn news(&mut self) -> Option<GameEvent> {
        self.saving.collect(Duration::ZERO)
    }

    pub fn save_problem(&self) -> Option<&str> {
        self.saving.problem.as_deref()
    }

    pub fn hand_over_saving(&mut self) -> Option<Job<Result<PathBuf>>> {
        self.saving.hand_over()
    }
}
