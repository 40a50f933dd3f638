//! Saving the study board's game, and asking before unsaved work is left behind.

use std::sync::Arc;

use super::{Mode, Study};
use crate::play::catalogue::GameRef;
use crate::play::document::{SaveEvent, SaveNeeds};
use crate::store::files::typed_path;
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Input, commands};
use crate::tui::route::Listing;
use crate::tui::screen::Flow;
use crate::tui::widgets::TextField;
use crate::words;

impl Study {
    /// The game beside this one in the list that it came from.
    fn neighbour(&self, is_next: bool) -> Result<Listing, String> {
        let (query, here) = self.listing.as_ref().ok_or(words::study::NO_LIST)?;
        let catalogue = self.catalogue.lock();
        let found = catalogue.find(query);
        let can_open = |game: &GameRef| {
            catalogue.entry(*game).ends.is_some() && !catalogue.on_boards.contains(game)
        };
        let mut playable = found.into_iter().filter(can_open);
        let game = if is_next {
            playable.find(|game| game > here)
        } else {
            playable.rfind(|game| game < here)
        };
        let game = game.ok_or(words::study::end_of_list(is_next, catalogue.is_reading()))?;
        Ok(Listing { catalogue: self.catalogue.clone(), query: query.clone(), game })
    }

    /// Leaves the game as `action` says, but asks first if work would be lost.
    pub(super) fn leave(&mut self, action: Action, cx: &mut Context) -> Flow {
        let neighbour = matches!(action, Action::NextGame | Action::PreviousGame)
            .then(|| self.neighbour(action == Action::NextGame));
        match neighbour {
            Some(Err(problem)) => cx.tell(problem),
            _ if self.document.has_unsaved_edits() => {
                self.leaving = Some(action);
                let answers = commands![
                    Cancel "Stay",
                    Save "Save them",
                    SaveAs "Save as a new file",
                    Discard "Leave without saving",
                ];
                return Flow::Choose(words::study::UNSAVED.to_owned(), answers);
            }
            // A game that was left a moment ago may not have reached the disk yet.
            Some(Ok(_)) if !cx.services.workers.io_job(|| ()).wait(DISK_GRACE) => {
                cx.tell(words::study::STILL_SAVING)
            }
            Some(Ok(listing)) => match listing.open() {
                Ok(place) => return Flow::replace(place),
                Err(problem) => cx.warn(problem),
            },
            None if action == Action::Leave => return Flow::Menu,
            None => return Flow::Close,
        }
        Flow::Stay
    }

    pub(super) fn save(&mut self, cx: &mut Context) -> Flow {
        self.write_review();
        match self.document.save(&cx.services, cx.now) {
            Ok(()) => {
                let events = self.document.await_writes(DISK_GRACE);
                self.show_save_events(&events, cx);
            }
            Err(SaveNeeds::FileName) => self.ask_for_file_name(),
            Err(SaveNeeds::Consent { name }) => {
                return Flow::Ask(words::study::ask_to_change(&name), Action::Overwrite);
            }
        }
        Flow::Stay
    }

    pub(super) fn ask_for_file_name(&mut self) {
        self.mode = Mode::Naming(TextField::new(words::study::file_name()));
    }

    /// Acts on the answer to a question about saving, and then leaves if that is what was wanted.
    pub(super) fn take_answer(&mut self, answer: Action, cx: &mut Context) -> Flow {
        match answer {
            Action::Discard => self.document.set_discarded(true),
            Action::SaveAs => self.ask_for_file_name(),
            _ => {
                if answer == Action::Overwrite {
                    self.document.allow_changes();
                }
                if let question @ Flow::Ask(..) = self.save(cx) {
                    return question;
                }
            }
        }
        let Some(wanted) = self.leaving.take() else { return Flow::Stay };
        let flow =
            if self.document.has_unsaved_edits() { Flow::Stay } else { self.leave(wanted, cx) };
        if matches!(flow, Flow::Stay) {
            self.document.set_discarded(false);
        }
        flow
    }

    /// A name that is refused stays, to be changed.
    pub(super) fn handle_file_name(
        &mut self,
        mut field: TextField,
        input: &Input,
        cx: &mut Context,
    ) {
        match input {
            Input::Action(Action::Cancel) => return,
            Input::Action(Action::Select) => {
                self.write_review();
                self.document.save_as(typed_path(field.text()), &cx.services, cx.now);
                let events = self.document.await_writes(DISK_GRACE);
                self.show_save_events(&events, cx);
                if !events.iter().any(|event| matches!(event, SaveEvent::NotSavedAs(_))) {
                    return;
                }
            }
            _ => {
                field.handle(input);
            }
        }
        self.mode = Mode::Naming(field);
    }

    pub(super) fn show_save_events(&mut self, events: &[SaveEvent], cx: &mut Context) {
        for event in events {
            cx.show_save_event(event);
            if matches!(event, SaveEvent::SavedInFile { .. })
                && std::mem::take(&mut self.was_cut_short)
            {
                cx.tell(words::study::SAVED_CUT_SHORT);
            }
        }
        self.update_listing();
    }

    /// The list shows the game as it is saved, unless it was saved as a new file.
    fn update_listing(&mut self) {
        let Some((_, listed)) = self.listing else { return };
        if self.listed_revision == self.document.revision() || self.document.has_unsaved_edits() {
            return;
        }
        self.listed_revision = self.document.revision();
        let mut catalogue = self.catalogue.lock();
        let is_listed_file =
            |file| catalogue.file.as_ref().is_some_and(|listed| Arc::ptr_eq(listed, file));
        if self.document.file().is_none_or(is_listed_file) {
            catalogue.revise(listed, self.document.game(), &self.names);
        }
    }
}
