//! Hints, threats and the evaluation of the position on the board.

use std::sync::Arc;

use crate::engine::coach::Analyst;
use crate::engine::coach::hint::{self, Advice};
use crate::engine::search::Value;
use crate::engine::{Game, Move};
use crate::play::workers::Job;
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::tui::remark::Remark;
use crate::words::{self, PlayerNames};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shown {
    #[default]
    Nothing,
    Hint,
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

impl<T: Send + 'static> LazyJob<T> {
    fn update(
        &mut self,
        is_wanted: bool,
        cx: &mut Context,
        work: impl FnOnce(&Analyst) -> Option<T> + Send + 'static,
    ) {
        match self {
            LazyJob::NotStarted if is_wanted => {
                let job = cx.run_analyst(hint::BUDGET, |analyst, report| {
                    work(analyst).into_iter().for_each(report)
                });
                *self = LazyJob::Running(job);
            }
            LazyJob::Running(job) => {
                if let Some(answer) = cx.answer(job) {
                    *self = LazyJob::Done(answer);
                }
            }
            _ => {}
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
    /// A hint has been asked for, and the cursor has not yet gone to it.
    is_cursor_due: bool,
    hint: LazyJob<(Advice, Remark)>,
    threat: LazyJob<Remark>,
}

impl Coaching {
    pub fn is_hint_shown(&self) -> bool {
        self.shown == Shown::Hint && self.hint.answer().is_some()
    }

    pub fn hint(&mut self) {
        (self.shown, self.is_cursor_due) = (Shown::Hint, true);
    }

    pub fn toggle_threat(&mut self) {
        self.shown = if self.shown == Shown::Threat { Shown::Nothing } else { Shown::Threat };
    }

    /// Starts whatever is wanted and not yet under way, and collects what is ready. Returns the
    /// move of a hint that has just come.
    pub fn update(
        &mut self,
        game: &Arc<Game>,
        names: PlayerNames,
        cx: &mut Context,
    ) -> Option<Move> {
        let names = names.addressing(game.side());
        let is_wanted = cx.people.playing().evaluation_bar || self.shown == Shown::Hint;
        let (own_game, own_names) = (game.clone(), names.clone());
        self.hint.update(is_wanted, cx, move |analyst| {
            let advice = hint::advise(&own_game, analyst)?;
            let why = words::pointing::why(&own_names, &advice);
            let remark = Remark::on_advice(&advice, Some(why), &own_names);
            Some((advice, remark))
        });
        let game = game.clone();
        self.threat.update(self.shown == Shown::Threat, cx, move |analyst| {
            Some(Remark::on_threat(game.position(), hint::threat(&game, analyst).as_ref(), &names))
        });
        let (advice, _) = self.hint.answer()?;
        (std::mem::take(&mut self.is_cursor_due) && self.shown == Shown::Hint)
            .then(|| advice.best.first())
    }

    /// The position's value for the side to move, once it has been analysed.
    pub fn value(&self) -> Option<Value> {
        Some(self.hint.answer()?.0.value)
    }

    pub fn remark(&self) -> Option<&Remark> {
        match self.shown {
            Shown::Nothing => None,
            Shown::Hint => Some(&self.hint.answer()?.1),
            Shown::Threat => self.threat.answer(),
        }
    }

    pub fn message(&self) -> Option<Vec<Message>> {
        let looking = || vec![Ink::Accent.says(words::pointing::LOOKING)];
        (self.shown != Shown::Nothing).then(|| self.remark().map_or_else(looking, Remark::message))
    }
}
