//! Where a studied game is saved, and when.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, ensure};

use crate::engine::{Game, pdn};
use crate::play::catalogue::FileGame;
use crate::play::editor::GameEditor;
use crate::play::workers::Job;
use crate::play::{GameEvent, OwnGame};
use crate::store::files::{self, cause_first};
use crate::store::pdn_file::PdnFile;
use crate::tui::canvas::Ink;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::words::{self, PlayerNames};

/// Where unsaved work goes when the program is ended under it.
const RECOVERED: &str = "recovered";

pub enum Home {
    /// It is saved as it changes.
    Own(Box<OwnGame>),
    /// It is written on request.
    InFile(FileGame),
    Nowhere,
}

pub struct Keeper {
    pub home: Home,
    /// The last that was sent to one's own game.
    revision: u64,
    /// With the game as it is being written.
    writing: Option<(Job<Result<FileGame>>, Game)>,
    /// The latest write was to a name that had just been typed.
    is_file_new: bool,
    /// The latest write has ended, and failed.
    pub has_failed: bool,
}

fn write_new_file(path: &Path, game: &Game) -> Result<FileGame> {
    ensure!(files::export(path, &pdn::write(game))?, "that file exists already");
    let file = Arc::new(PdnFile::open(path.display().to_string(), path)?);
    let first = FileGame::all(&file).next().map(|(place, _)| place);
    first.context("it cannot be read back")
}

impl Keeper {
    pub fn new(home: Home) -> Keeper {
        Keeper { home, revision: 0, writing: None, is_file_new: false, has_failed: false }
    }

    pub fn own(&self) -> Option<&OwnGame> {
        match &self.home {
            Home::Own(own) => Some(own),
            Home::InFile(_) | Home::Nowhere => None,
        }
    }

    pub fn has_unsaved_work(&self, editor: &GameEditor) -> bool {
        editor.has_new_work() && self.own().is_none_or(|own| own.save_problem().is_some())
    }

    /// With the tags that its file has.
    pub fn record(&self, editor: &GameEditor, cx: &Context) -> Game {
        self.own().map_or_else(|| editor.game().clone(), |own| own.record(editor, cx.now))
    }

    pub fn note_help(&mut self, cx: &Context) {
        if let Home::Own(own) = &mut self.home {
            own.note_help(&cx.services, cx.now);
        }
    }

    /// False if it has no file to go to.
    pub fn save(&mut self, editor: &GameEditor, cx: &Context) -> bool {
        match &mut self.home {
            Home::Own(own) => own.request_save(&cx.services, cx.now),
            Home::InFile(place) if place.file.path.is_some() => {
                let place = place.clone();
                self.is_file_new = false;
                self.write(editor.game().clone(), cx, |game| place.write(game).map(|()| place));
            }
            Home::InFile(_) | Home::Nowhere => return false,
        }
        true
    }

    /// That file is its home from then on, unless it is one's own game.
    pub fn save_as(&mut self, path: PathBuf, editor: &GameEditor, cx: &Context) {
        self.is_file_new = true;
        self.write(self.record(editor, cx), cx, move |game| write_new_file(&path, game));
    }

    fn write(
        &mut self,
        game: Game,
        cx: &Context,
        write: impl FnOnce(&Game) -> Result<FileGame> + Send + 'static,
    ) {
        let sent = game.clone();
        self.has_failed = false;
        self.writing = Some((cx.services.workers.io_job(move || write(&sent)), game));
    }

    /// Sends changes to one's own game, and takes in what the disk has done within `timeout`. Returns
    /// the game as it has just been saved, if it has.
    pub fn update(
        &mut self,
        editor: &mut GameEditor,
        timeout: Duration,
        cx: &mut Context,
    ) -> Option<Game> {
        let (mut job, game) = match self.writing.take_if(|(job, _)| job.wait(timeout)) {
            Some(written) => written,
            None => return self.keep_own_game(editor, cx),
        };
        match cx.answer(&mut job)? {
            Ok(place) => {
                cx.tell(words::study::saved_in(&place.file.name));
                if self.own().is_none() {
                    self.home = Home::InFile(place);
                    editor.mark_saved(&game);
                }
                Some(game)
            }
            Err(error) => {
                self.has_failed = true;
                let other_way = Some(Action::SaveAs.key_name()).filter(|_| !self.is_file_new);
                cx.warn(words::study::not_saved(&cause_first(&error), other_way));
                None
            }
        }
    }

    fn keep_own_game(&mut self, editor: &GameEditor, cx: &mut Context) -> Option<Game> {
        let Home::Own(own) = &mut self.home else { return None };
        if let Some(report) = own.news() {
            let text = words::play::report(&PlayerNames::of_sides(editor.game().kind()), &report);
            match report {
                GameEvent::SavingFails(_) | GameEvent::NotSaved(_) => cx.warn(text),
                _ => cx.tell(text),
            }
        }
        let has_changed =
            std::mem::replace(&mut self.revision, editor.revision()) != editor.revision();
        has_changed.then(|| {
            own.keep(editor, &cx.services, cx.now);
            editor.game().clone()
        })
    }

    /// The screen is closing. Work that is still unsaved, and not `is_given_up`, goes to a file of its own.
    pub fn close(&mut self, editor: &GameEditor, is_given_up: bool, cx: &mut Context) {
        self.keep_own_game(editor, cx);
        if self.has_unsaved_work(editor) && !is_given_up {
            let (folders, text) = (cx.folders.clone(), pdn::write(&self.record(editor, cx)));
            cx.io_job(move || {
                let rescue = |folder: PathBuf| files::create_dated(&folder, "study", &text, |_| {});
                let outcome = folders.data(RECOVERED).and_then(rescue);
                Some(
                    Ink::Bad
                        .says(words::study::rescued(outcome.map_err(|error| cause_first(&error)))),
                )
            });
        }
        if let Home::Own(own) = &mut self.home
            && let Some(save) = own.hand_over_saving()
        {
            cx.await_save(save);
        }
    }
}
