//! Hints, threats and the evaluation of the position on the board.

use std::sync::Arc;
use std::time::Duration;

use crate::engine::Game;
use crate::engine::ai::Budget;
use crate::engine::coach::hint::{self, Advice, Threat};
use crate::engine::search::{Analysis, Value};
use crate::play::workers::Job;
use crate::tui::board::{BoardView, Mark};
use crate::tui::context::Context;
use crate::tui::exercise::Hint;
use crate::tui::keymap::Action;
use crate::words;

const BUDGET: Budget = Budget::Time(Duration::from_millis(400));

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shown {
    #[default]
    Nothing,
    Hint(Hint),
    Threat,
}

/// A background job that starts when its answer is first wanted, and then keeps that answer.
#[derive(Default)]
enum LazyJob<T> {
    #[default]
    NotStarted,
    Running(Job<T>),
    Done(T),
}

impl<T> LazyJob<T> {
    fn update(&mut self, cx: &mut Context) {
        if let LazyJob::Running(job) = self
            && let Some(answer) = cx.answer(job)
        {
            *self = LazyJob::Done(answer);
        }
    }

    fn answer(&self) -> Option<&T> {
        match self {
            LazyJob::Done(answer) => Some(answer),
            _ => None,
        }
    }
}

/// Holds for one position; a move or an undo starts a new one.
#[derive(Default)]
pub struct Coaching {
    shown: Shown,
    analysis: LazyJob<Analysis>,
    threat: LazyJob<Option<Threat>>,
}

impl Coaching {
    fn shown_hint(&self) -> Option<Hint> {
        if let Shown::Hint(hint) = self.shown { Some(hint) } else { None }
    }

    pub fn hint(&mut self) {
        self.shown = Shown::Hint(Hint::after(self.shown_hint()));
    }

    pub fn toggle_threat(&mut self) {
        self.shown = if self.shown == Shown::Threat { Shown::Nothing } else { Shown::Threat };
    }

    /// Starts whatever is wanted and not yet under way, and collects what is ready.
    pub fn update(&mut self, game: &Arc<Game>, cx: &mut Context) {
        let wants_analysis = cx.settings().evaluation_bar || self.shown_hint().is_some();
        if wants_analysis && matches!(self.analysis, LazyJob::NotStarted) {
            let game = game.clone();
            let job = cx.run_analyst(BUDGET, move |analyst, report| report(analyst.analyse(&game)));
            self.analysis = LazyJob::Running(job);
        }
        if self.shown == Shown::Threat && matches!(self.threat, LazyJob::NotStarted) {
            let game = game.clone();
            let job =
                cx.run_analyst(BUDGET, move |analyst, report| report(hint::threat(&game, analyst)));
            self.threat = LazyJob::Running(job);
        }
        self.analysis.update(cx);
        self.threat.update(cx);
    }

    /// The position's value for the side to move, once it has been analysed.
    pub fn value(&self) -> Option<Value> {
        Some(self.analysis.answer()?.best()?.value)
    }

    fn advice(&self, game: &Game) -> Option<Advice> {
        hint::advise(game.position(), self.analysis.answer()?)
    }

    pub fn message(&self, game: &Game) -> Option<String> {
        Some(match (self.shown, self.advice(game), self.threat.answer()) {
            (Shown::Nothing, ..) => return None,
            (Shown::Hint(Hint::Piece), Some(advice), _) => {
                let piece = words::coach::piece_hint(advice.best.first());
                format!("{piece} Press {} again for the move.", Action::Hint.key_name())
            }
            (Shown::Hint(Hint::Move), Some(advice), _) => {
                words::coach::hint(game.position(), &advice)
            }
            (Shown::Threat, _, Some(threat)) => {
                words::coach::threat(game.position(), threat.as_ref())
            }
            _ => "Looking...".to_owned(),
        })
    }

    pub fn mark(&self, game: &Game, view: &mut BoardView) {
        view.needs_numbers |= self.shown != Shown::Nothing;
        match (self.shown, self.advice(game), self.threat.answer()) {
            (Shown::Hint(hint), Some(advice), _) => {
                hint.mark(view, advice.best.first(), advice.reason())
            }
            (Shown::Threat, _, Some(Some(Threat::Next(reason)))) => view.mark_reason(reason),
            (Shown::Threat, _, Some(Some(Threat::AfterJump(jump, answer)))) => {
                view.mark([jump.origin()], Mark::Threatened);
                view.mark_reason(answer);
            }
            _ => {}
        }
    }
}
