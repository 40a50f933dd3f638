//! Saving on request, and leaving a game without dropping work.

use super::state::{Mode, Study};
use crate::play::catalogue::GameRef;
use crate::play::document::{SaveEvent, SaveNeeds};
use crate::tui::context::{Context, DISK_GRACE};
use crate::tui::keymap::{Action, Input};
use crate::tui::route::Listing;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::typed_path::expand;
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

    /// It asks first if work would be lost.
    pub(super) fn leave(&mut self, action: Action, cx: &mut Context) -> Flow {
        let neighbour = matches!(action, Action::NextGame | Action::PreviousGame)
            .then(|| self.neighbour(action == Action::NextGame));
        match neighbour {
            Some(Err(problem)) => cx.tell(problem),
            _ if self.has_unsaved_work() => self.mode = Mode::Leaving(action),
            Some(Ok(listing)) => match listing.open() {
                Ok(place) => return Flow::replace(place),
                Err(problem) => cx.warn(problem),
            },
            None if action == Action::Menu => return Flow::Menu,
            None => return Flow::Close,
        }
        Flow::Stay
    }

    pub(super) fn save(&mut self, cx: &mut Context) -> Flow {
        match self.document.save(&cx.services, cx.now) {
            Ok(()) => {
                let events = self.document.await_writes(DISK_GRACE);
                self.hear(&events, cx);
            }
            Err(SaveNeeds::FileName) => self.ask_for_file_name(),
            Err(SaveNeeds::Consent { name }) => {
                return Flow::Ask(words::study::ask_to_change(&name), Action::Save);
            }
        }
        Flow::Stay
    }

    pub(super) fn save_with_consent(&mut self, cx: &mut Context) -> Flow {
        self.document.allow_changes();
        self.save(cx)
    }

    pub(super) fn ask_for_file_name(&mut self) {
        self.mode = Mode::Naming(TextField::new(words::study::file_name()));
    }

    pub(super) fn handle_leaving(
        &mut self,
        wanted: Action,
        input: &Input,
        cx: &mut Context,
    ) -> Flow {
        self.mode = Mode::Browsing;
        match input {
            Input::Action(Action::Discard) => self.document.set_discarded(true),
            Input::Action(Action::Save) => {
                if let question @ Flow::Ask(..) = self.save(cx) {
                    self.mode = Mode::Leaving(wanted);
                    return question;
                }
            }
            Input::Confirmed(Action::Save) => drop(self.save_with_consent(cx)),
            Input::Action(Action::SaveAs) => return self.act(Action::SaveAs, cx),
            _ => return Flow::Stay,
        }
        let flow = if self.has_unsaved_work() { Flow::Stay } else { self.leave(wanted, cx) };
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
                self.document.save_as(expand(field.text()), &cx.services, cx.now);
                let events = self.document.await_writes(DISK_GRACE);
                self.hear(&events, cx);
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
}
