//! Solving an exercise on a board: the moves, the hints, and what is said of each try. Lessons,
//! puzzles, a file's lines and a review's retries all use it.

use std::time::Instant;

use super::board::{BoardControl, BoardView, Orientation, Response, Script};
use super::canvas::{Ink, Message};
use super::context::Context;
use super::exercise::{ExerciseLoop, Judge, Phase};
use super::keymap::{Action, Command, Input, commands};
use super::remark::Remark;
use crate::engine::Game;
use crate::engine::coach::hint::Advice;
use crate::words::{self, PlayerNames};

/// A judge that can also give a hint.
pub trait Tutor: Judge {
    /// A right move at the cursor, and any reason that is worth giving for it.
    fn advise(&self, game: &Game, cx: &Context) -> Option<(Advice, Option<String>)>;

    fn names(&self) -> PlayerNames;
}

/// A hint comes in two stages: the piece, and then the move.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Piece,
    Move,
}

pub struct Solver<T> {
    pub exercise: ExerciseLoop<T>,
    pub board: BoardControl,
    hint: Option<(Stage, Remark)>,
    /// Whether the cursor starts each turn off the board, so that Enter alone answers nothing.
    asks_for_choice: bool,
}

impl<T: Tutor> Solver<T> {
    pub fn new(game: Game, tutor: T, orientation: Orientation, asks_for_choice: bool) -> Solver<T> {
        let board = BoardControl::new(&game, orientation);
        let exercise = ExerciseLoop::with_judge(game, tutor);
        let mut solver = Solver { exercise, board, hint: None, asks_for_choice };
        solver.begin_turn();
        solver
    }

    pub fn game(&self) -> &Game {
        &self.exercise.game
    }

    pub fn phase(&self) -> Phase {
        self.exercise.phase()
    }

    pub fn has_hint(&self) -> bool {
        self.hint.is_some()
    }

    fn begin_turn(&mut self) {
        self.hint = None;
        if self.asks_for_choice {
            self.board.park(&self.exercise.game);
        }
    }

    fn remark(&self) -> Option<&Remark> {
        self.hint.as_ref().map(|(_, remark)| remark).or(self.exercise.feedback.as_ref())
    }

    fn show_hint(&mut self, cx: &Context) {
        let Some((advice, why)) = self.exercise.judge.advise(self.game(), cx) else { return };
        let (game, best) = (&self.exercise.game, advice.best.first());
        // Where a piece has one move, or one piece has them all, naming it is no stage.
        let is_choice_of_piece = !advice.position.shape().is_row()
            && game.legal_moves().iter().any(|legal| legal.origin() != best.origin());
        self.hint = Some(if self.hint.is_none() && is_choice_of_piece {
            self.board.point_at(game, best);
            (Stage::Piece, Remark::on_piece(&advice.position, best))
        } else {
            self.board.aim(game, best);
            (Stage::Move, Remark::on_advice(&advice, why, &self.exercise.judge.names()))
        });
    }

    /// What can be done here. The screen adds its ways of going on.
    pub fn commands(&self) -> Vec<Command> {
        let has_moved = self.game().ply() > self.exercise.start;
        let own = commands![
            TryAgain "try again" if self.phase() == Phase::Failed,
            Watch "watch" if self.script().is_some(),
            Hint "hint" if self.phase() == Phase::Solving,
            Undo "undo" if self.phase() == Phase::Solving && has_moved,
        ];
        let board = (self.phase() == Phase::Solving).then(|| self.board.commands(self.game()));
        [board.unwrap_or_default(), own].concat()
    }

    pub fn listed_commands(&self) -> Vec<Command> {
        let has_moved = self.game().ply() > self.exercise.start;
        commands![
            Hint "Hint" if self.phase() == Phase::Solving,
            Watch "Watch what follows" if self.script().is_some(),
            Undo "Undo" if has_moved,
        ]
    }

    fn script(&self) -> Option<&Script> {
        self.remark()?.script.as_ref()
    }

    /// False if `input` is not for the exercise.
    pub fn handle(&mut self, input: &Input, cx: &mut Context) -> bool {
        // A key cuts the pause short, as it does an animation.
        if self.phase() == Phase::Replying && !input.is_end_of_click() {
            self.exercise.end_pause(cx.now);
            self.update(cx);
        }
        let response = if self.phase() == Phase::Solving {
            self.board.handle(input, &self.exercise.game, cx)
        } else {
            self.board.watch(input, cx)
        };
        match response {
            Response::Handled => {}
            Response::Move(tried) => {
                self.hint = None;
                self.exercise.play(tried, cx);
                self.board.show_last_move(&self.exercise.game, cx);
            }
            Response::NotForTheBoard => return self.handle_off_board(input, cx),
        }
        true
    }

    fn handle_off_board(&mut self, input: &Input, cx: &mut Context) -> bool {
        let is_move_shown = self.hint.as_ref().is_some_and(|&(stage, _)| stage == Stage::Move);
        match (self.phase(), input) {
            (Phase::Solving, Input::Action(Action::Hint)) if !is_move_shown => {
                self.show_hint(cx);
                return true;
            }
            (Phase::Solving, Input::Action(Action::Hint)) | (_, Input::Action(Action::Watch))
                if self.script().is_some() =>
            {
                self.board.demonstrate(self.script().cloned(), cx);
                return true;
            }
            (Phase::Solving, Input::Action(Action::Undo)) => self.exercise.take_back(),
            (Phase::Failed, Input::Action(Action::TryAgain | Action::Undo) | Input::Square(_)) => {
                // With no verdict, the game has ended without any one move being wrong.
                match self.exercise.feedback {
                    Some(_) => self.exercise.take_back(),
                    None => self.exercise.restart(),
                }
            }
            (Phase::Solved, Input::Action(Action::Undo)) => self.exercise.restart(),
            _ => return false,
        }
        self.board.reset(&self.exercise.game);
        self.begin_turn();
        true
    }

    pub fn update(&mut self, cx: &mut Context) {
        self.board.update(cx);
        if self.exercise.update(cx) {
            self.board.show_last_move(&self.exercise.game, cx);
            self.begin_turn();
        }
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.board.next_update(now).into_iter().chain(self.exercise.next_update(now)).min()
    }

    pub fn view(&self, now: Instant) -> BoardView {
        let mut view = self.board.view(self.game(), self.phase() == Phase::Solving, now);
        if let Some(remark) = self.remark() {
            remark.mark(&mut view);
        }
        view
    }

    pub fn message(&self) -> Vec<Message> {
        let game = self.game();
        let said = self.remark().map(Remark::message);
        match self.phase() {
            Phase::Solving if self.board.is_mid_move(game) => self.board.prompt(game),
            Phase::Solving if self.has_hint() => said.unwrap_or_default(),
            Phase::Solving => [said.unwrap_or_default(), self.board.prompt(game)].concat(),
            Phase::Replying => {
                let right = || vec![Ink::Good.says(words::practice::RIGHT)];
                self.exercise.coming_praise().map_or_else(right, Remark::message)
            }
            // An exercise searches only after a wrong move.
            Phase::Judging => vec![Ink::Bad.says(words::practice::DOUBTFUL)],
            Phase::Failed | Phase::Solved => said.unwrap_or_else(|| {
                words::moves::game_over(game).map(|end| Ink::Bad.says(end)).into_iter().collect()
            }),
        }
    }
}
