//! The study board as a screen: which of its modes gets an input.

use std::time::Instant;

use super::draw;
use super::state::{Mode, Study};
use crate::engine::GameKind;
use crate::play::Document;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing};
use crate::tui::screen::{Flow, Screen};

impl Screen for Study {
    fn commands(&self) -> Vec<Command> {
        self.offered()
    }

    fn all_commands(&self) -> Vec<Command> {
        self.every_command()
    }

    fn typing(&self) -> Typing {
        match &self.mode {
            Mode::Commenting(_) | Mode::Naming(_) => Typing::Text,
            Mode::Tagging(sheet) if sheet.is_typing() => Typing::Text,
            Mode::Tagging(_) | Mode::Leaving(_) => Typing::Nothing,
            Mode::Browsing | Mode::Moving | Mode::Choosing(_) | Mode::Trying(_) => {
                self.board.typing()
            }
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        // Any key stops a replay, and does nothing else.
        if self.replay_due.take_if(|_| !input.is_end_of_click()).is_some() {
            return Flow::Stay;
        }
        match &mut self.mode {
            Mode::Browsing | Mode::Moving | Mode::Trying(_) => {
                return self.handle_on_board(&input, cx);
            }
            _ if input.is_end_of_click() => {}
            &mut Mode::Leaving(wanted) => return self.handle_leaving(wanted, &input, cx),
            &mut Mode::Choosing(place) => return self.handle_choice(place, &input, cx),
            Mode::Commenting(field) => {
                let field = std::mem::take(field);
                self.mode = Mode::Browsing;
                self.handle_comment(field, &input, cx);
            }
            Mode::Naming(field) => {
                let field = std::mem::take(field);
                self.mode = Mode::Browsing;
                self.handle_file_name(field, &input, cx);
            }
            Mode::Tagging(sheet) => match input {
                _ if sheet.handle(&input, &mut self.document, cx) => {}
                Input::Action(Action::Cancel) => self.mode = Mode::Browsing,
                Input::Action(action @ (Action::Undo | Action::Redo | Action::Menu)) => {
                    return self.act(action, cx);
                }
                _ => return Flow::Unhandled,
            },
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.poll(cx);
        if self.scroll > 0 {
            self.scroll = self.scroll.min(draw::furthest_scroll(self, cx));
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let reply = self.trial().and_then(|trial| trial.next_update(cx.now));
        [self.board.next_update(cx.now), self.replay_due, reply].into_iter().flatten().min()
    }

    fn hide(&mut self, _: &mut Context) {
        self.replay_due = None;
        if let Some(best_lines) = &mut self.best_lines {
            best_lines.pause();
        }
    }

    fn close(mut self: Box<Self>, _: &mut Context) -> Option<Document> {
        // What is half typed is work too.
        match &self.mode {
            Mode::Commenting(field) => self.document.edit(|editor| editor.comment(field.text())),
            Mode::Tagging(sheet) => sheet.keep_typing(&mut self.document),
            _ => {}
        }
        if self.listing.is_some() {
            let mut catalogue = self.catalogue.lock();
            catalogue.last_opened = catalogue.on_boards.pop();
        }
        Some(self.document)
    }

    fn document_mut(&mut self) -> Option<&mut Document> {
        Some(&mut self.document)
    }

    fn has_unsaved_work(&self) -> bool {
        self.document.has_unsaved_edits()
    }

    fn ask_before_menu(&mut self, cx: &mut Context) -> Flow {
        self.leave(Action::Menu, cx)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }
}
