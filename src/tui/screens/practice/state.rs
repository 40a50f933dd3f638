//! How far an exercise has got.

use std::time::{Duration, Instant};

use crate::engine::ai::{Budget, exact_analysis};
use crate::engine::coach::exercise::{Answer, Task};
use crate::engine::coach::ideas::{self, Fault, Reason};
use crate::engine::search::{Line, Value};
use crate::engine::{Game, Move};
use crate::play::course::Course;
use crate::play::workers::Job;
use crate::tui::board::{BoardControl, Orientation};
use crate::tui::context::Context;
use crate::words;

const REPLY_PAUSE: Duration = Duration::from_millis(450);
const REFUTATION_BUDGET: Budget = Budget::Nodes(1_500_000);

#[derive(Clone, Copy)]
pub enum Hint {
    Piece(Move),
    Move(Move),
}

/// The engine's line from a wrong move on, and what is wrong with it.
pub type Refutation = (Line, Option<Fault>);

pub enum Stage {
    Solving(Option<Hint>),
    Replying {
        reply: Move,
        due: Instant,
    },
    /// Finding out why the move fails.
    Refuting(Job<Option<Refutation>>),
    /// With the ply to go back to.
    Failed {
        why: String,
        ply: usize,
    },
    Solved,
}

pub struct Practice {
    pub(super) course: Course,
    pub(super) game: Game,
    pub(super) board: BoardControl,
    pub(super) stage: Stage,
    /// Only the first try counts.
    is_recorded: bool,
}

impl Practice {
    pub fn new(course: Course) -> Practice {
        let game = Game::new(course.exercise().start);
        let board = BoardControl::new(&game, Orientation::for_mover(&game));
        Practice { course, game, board, stage: Stage::Solving(None), is_recorded: false }
    }

    pub(super) fn is_solving(&self) -> bool {
        matches!(self.stage, Stage::Solving(_))
    }

    pub(super) fn record(&mut self, is_solved: bool, cx: &mut Context) {
        if !self.is_recorded
            && let Some(attempt) = self.course.attempt(is_solved)
        {
            self.is_recorded = true;
            cx.record(attempt);
        }
    }

    fn play(&mut self, legal: Move, cx: &Context) {
        if self.game.play(legal).is_ok() {
            self.board.show_last_move(&self.game, cx);
        }
    }

    pub(super) fn attempt(&mut self, tried: Move, cx: &mut Context) {
        let before = self.game.clone();
        self.play(tried, cx);
        let exercise = self.course.exercise();
        let is_scripted =
            matches!((&self.course, &exercise.task), (Course::Lesson { .. }, Task::Line(_)));
        self.stage = match exercise.answer(&self.game, &cx.services.engine) {
            Answer::Reply(reply) => {
                let pause = if cx.settings().animation { REPLY_PAUSE } else { Duration::ZERO };
                Stage::Replying { reply, due: cx.now + pause }
            }
            Answer::Solved => Stage::Solved,
            Answer::Wrong if is_scripted => {
                Stage::Failed { why: words::practice::OFF_SCRIPT.to_owned(), ply: before.ply() }
            }
            Answer::Wrong => {
                Stage::Refuting(cx.run_analyst(REFUTATION_BUDGET, move |analyst, report| {
                    let analysis = analyst.analyse(&before);
                    let lines = analysis.line(tried).zip(analysis.best());
                    report(lines.map(|(line, best)| {
                        (line.clone(), Fault::of(before.position(), line, best))
                    }));
                }))
            }
        };
        match self.stage {
            Stage::Replying { .. } => {}
            Stage::Solved => self.record(true, cx),
            _ => self.record(false, cx),
        }
    }

    /// The first marks the piece, and the second gives the move.
    pub(super) fn hint(&mut self, cx: &mut Context) {
        let Stage::Solving(hint) = &mut self.stage else { return };
        *hint = match *hint {
            Some(Hint::Piece(right) | Hint::Move(right)) => Some(Hint::Move(right)),
            None => {
                self.course.exercise().solution(&self.game, &cx.services.engine).map(Hint::Piece)
            }
        };
        self.record(false, cx);
    }

    /// By the tables or the solver where they know the position, and else by the exercise's own line.
    pub(super) fn reason_for(&self, right: Move, cx: &Context) -> Option<Reason> {
        let position = self.game.position();
        let exact = exact_analysis(&self.game, &cx.services.engine.eval_data);
        match (exact.as_ref().and_then(|exact| exact.line(right)), &self.course.exercise().task) {
            (Some(line), _) => ideas::find(position, &line.moves, line.value),
            (None, Task::Line(moves)) => {
                let rest =
                    moves.get(self.game.ply()..).filter(|rest| rest.first() == Some(&right))?;
                ideas::find(position, rest, Value::Estimate(0))
            }
            (None, _) => None,
        }
    }

    pub(super) fn go_back_to(&mut self, ply: usize) {
        self.game.go_to(ply);
        self.stage = Stage::Solving(None);
        self.board.reset(&self.game);
    }

    pub(super) fn reply(&mut self, reply: Move, cx: &mut Context) {
        self.play(reply, cx);
        if self.course.exercise().is_complete(&self.game) {
            self.stage = Stage::Solved;
            self.record(true, cx);
        } else if let Some(why) = words::moves::game_over(&self.game) {
            self.stage = Stage::Failed { why, ply: 0 };
        } else {
            self.stage = Stage::Solving(None);
        }
    }

    pub(super) fn refute(&mut self, refutation: Option<Refutation>, cx: &Context) {
        let ply = self.game.ply() - 1;
        let why = match &refutation {
            Some((line, fault)) => {
                words::coach::wrong_try(&self.game.node_at(ply).position, line, fault.as_ref())
            }
            None => words::practice::NO_WIN.to_owned(),
        };
        if let Some(reply) = refutation.and_then(|(line, _)| line.reply()) {
            self.play(reply, cx);
        }
        self.stage = Stage::Failed { why, ply };
    }
}
