//! The review's keys.

use std::time::Instant;

use super::panel;
use super::state::{Mode, Review};
use crate::engine::GameKind;
use crate::tui::board::Response;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::screen::{Flow, Screen};
use crate::tui::screens::study;

impl Review {
    fn is_retrying(&self) -> bool {
        matches!(self.mode, Mode::Retrying(_))
    }

    fn handle_off_board(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let action = match *input {
            Input::Action(action) => action,
            Input::Row(ply) => {
                self.go_to(ply + 1);
                return Flow::Stay;
            }
            _ => return Flow::Unhandled,
        };
        match action {
            Action::Left | Action::Up => self.step_back(),
            Action::Right | Action::Down => self.step_forwards(cx),
            Action::First => self.go_to(0),
            Action::Last => self.go_to(self.judged.len()),
            Action::NextMistake => self.jump_to_fault(true, cx),
            Action::PreviousMistake => self.jump_to_fault(false, cx),
            Action::BetterLine => self.show_better_line(cx),
            Action::Retry if self.current().is_some() => self.retry(),
            Action::Cancel if !matches!(self.mode, Mode::Browsing) => self.set_mode(Mode::Browsing),
            Action::Cancel if self.is_running() => self.job = None,
            Action::CopyGame => {
                return study::handle(input, self.board.facing, || self.annotated());
            }
            _ => return study::handle(input, self.board.facing, || self.shown().clone()),
        }
        Flow::Stay
    }
}

impl Screen for Review {
    fn commands(&self) -> Vec<Command> {
        let own = match self.mode {
            Mode::Retrying(_) => {
                let own = commands![BetterLine "show me", Cancel "give up" if !self.board.is_mid_move(self.shown())];
                return [self.board.commands(self.shown()), own].concat();
            }
            Mode::Line(_) => {
                commands![Sideways "step", Cancel "back to the game", NextMistake "next mistake"]
            }
            Mode::Retried(..) => commands![
                NextMistake "next mistake",
                Retry "try again",
                BetterLine "better line",
                Cancel "back",
            ],
            Mode::Browsing => commands![
                Cancel "stop" if self.is_running(),
                Sideways "step",
                NextMistake "next mistake",
                BetterLine "better line",
                Retry "retry",
                Cancel "back" if !self.is_running(),
            ],
        };
        [own, study::commands()].concat()
    }

    fn all_commands(&self) -> Vec<Command> {
        let is_in_line = matches!(self.mode, Mode::Line(_));
        let more = commands![
            PreviousMistake "last mistake" if !self.is_retrying(),
            BetterLine "line again" if is_in_line,
            Retry "retry" if is_in_line,
        ];
        [self.commands(), more].concat()
    }

    fn typing(&self) -> Typing {
        if self.is_retrying() { self.board.typing() } else { Typing::Nothing }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        let response = match &self.mode {
            Mode::Retrying(before) => self.board.handle(&input, before, cx),
            _ => self.board.watch(&input),
        };
        match response {
            Response::Handled => {}
            Response::Move(tried) => self.judge_retry(tried, cx),
            Response::NotForTheBoard => return self.handle_off_board(&input, cx),
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        self.collect(cx);
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        self.board.next_update(cx.now)
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        panel::draw(self, canvas, cx);
    }
}
