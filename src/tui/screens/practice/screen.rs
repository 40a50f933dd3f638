//! The keys of an exercise.

use std::time::Instant;

use super::panel;
use super::state::{Practice, Stage};
use crate::engine::GameKind;
use crate::tui::board::Response;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::onward;

impl Practice {
    fn go_on(&mut self, cx: &mut Context) -> Flow {
        self.record(false, cx);
        match self.course.clone().next(&cx.progress) {
            Some(course) => Flow::replace(Route::Practice(course)),
            None => Flow::Close,
        }
    }

    fn handle_off_board(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match (&self.stage, input) {
            (_, Input::Action(Action::Skip | Action::Continue)) => return self.go_on(cx),
            (Stage::Solving(_), Input::Action(Action::Hint)) => self.hint(cx),
            (Stage::Solving(_), Input::Action(Action::Undo)) => {
                self.go_back_to(self.game.ply().saturating_sub(2));
            }
            (&Stage::Failed { ply, .. }, Input::Action(Action::TryAgain) | Input::Square(_)) => {
                self.go_back_to(ply)
            }
            (Stage::Solved, Input::Action(Action::Restart)) => self.go_back_to(0),
            (Stage::Solved, _) => {
                return onward::handle(input, self.board.orientation, || self.game.clone());
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }
}

impl Screen for Practice {
    fn commands(&self) -> Vec<Command> {
        match self.stage {
            Stage::Solving(_) => {
                let own = commands![
                    Hint "hint",
                    Skip "skip",
                    Cancel "back" if !self.board.is_mid_move(&self.game),
                    Undo "undo" if self.game.ply() > 0,
                    Flip "flip",
                ];
                [self.board.commands(&self.game), own].concat()
            }
            Stage::Solved => {
                [commands![Continue "next", Restart "again", Cancel "back"], onward::commands()]
                    .concat()
            }
            Stage::Failed { .. } => commands![TryAgain "try again", Skip "skip", Cancel "back"],
            Stage::Replying { .. } | Stage::Refuting(_) => commands![Skip "skip", Cancel "back"],
        }
    }

    fn typing(&self) -> Typing {
        self.board.typing()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        // A key cuts the pause short, as it does an animation.
        if let Stage::Replying { reply, .. } = self.stage
            && !input.is_end_of_click()
        {
            self.reply(reply, cx);
        }
        let response = if self.is_solving() {
            self.board.handle(&input, &self.game, cx)
        } else {
            self.board.watch(&input)
        };
        match response {
            Response::Handled => {}
            Response::Move(tried) => self.attempt(tried, cx),
            Response::NotForTheBoard => return self.handle_off_board(&input, cx),
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        match &mut self.stage {
            &mut Stage::Replying { reply, due } if cx.now >= due => self.reply(reply, cx),
            Stage::Refuting(job) => {
                let line = cx.answer(job);
                if line.is_some() || !job.is_running() {
                    self.refute(line.flatten(), cx);
                }
            }
            _ => {}
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let reply = if let Stage::Replying { due, .. } = self.stage { Some(due) } else { None };
        self.board.next_update(cx.now).into_iter().chain(reply).min()
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        panel::draw(self, canvas, cx);
    }
}
