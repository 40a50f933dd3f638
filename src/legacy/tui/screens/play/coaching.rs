//! Hints, threats and the evaluation of the position on the board.

use std::time::Duration;

use crate::legacy::engine::Game;
use crate::legacy::engine::ai::{Analysis, Value};
use crate::legacy::engine::coach::hint::{self, Advice};
use crate::legacy::engine::coach::{Analyst, Effort};
use crate::legacy::play::job::Job;
use crate::legacy::tui::board::{BoardView, Mark};
use crate::legacy::tui::context::Context;

const THINKING_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Shown {
    #[default]
    Nothing,
    Piece,
    Move,
    Threat,
}

/// Holds for one position; a move or an undo starts a new one.
#[derive(Default)]
pub struct Coaching {
    shown: Shown,
    study: Option<Job<Analysis>>,
    analysis: Option<Analysis>,
    lookout: Option<Job<Option<Advice>>>,
    threat: Option<Option<Advice>>,
}

fn spawn<T: Send + 'static>(game: &Game, cx: &Context, work: fn(&Game, &Analyst) -> T) -> Job<T> {
    let (game, memory) = (game.clone(), cx.memory());
    Job::spawn(&cx.wake, move |stop, report| {
        report(work(&game, &Analyst { effort: Effort::Time(THINKING_TIME), memory: &memory, stop }))
    })
}

impl Coaching {
    /// The first press marks the piece, and the second gives the move.
    pub fn hint(&mut self) {
        self.shown = if matches!(self.shown, Shown::Piece | Shown::Move) {
            Shown::Move
        } else {
            Shown::Piece
        };
    }

    pub fn toggle_threat(&mut self) {
        self.shown = if self.shown == Shown::Threat { Shown::Nothing } else { Shown::Threat };
    }

    /// Starts whatever is wanted and not yet under way, and collects what is ready.
    pub fn update(&mut self, game: &Game, wants_value: bool, cx: &mut Context) {
        if self.study.is_none() && (wants_value || matches!(self.shown, Shown::Piece | Shown::Move))
        {
            self.study = Some(spawn(game, cx, |game, analyst| analyst.study(game)));
        }
        if self.lookout.is_none() && self.shown == Shown::Threat {
            self.lookout = Some(spawn(game, cx, hint::threat));
        }
        self.analysis =
            self.analysis.take().or_else(|| cx.reports(self.study.as_mut()?.collect()).pop());
        self.threat =
            self.threat.take().or_else(|| cx.reports(self.lookout.as_mut()?.collect()).pop());
    }

    /// To the side to move.
    pub fn value(&self) -> Option<Value> {
        Some(self.analysis.as_ref()?.best()?.value)
    }

    fn advice(&self, game: &Game) -> Option<Advice> {
        hint::advise(game.position(), self.analysis.as_ref()?)
    }

    pub fn message(&self, game: &Game) -> Option<String> {
        Some(match (self.shown, self.advice(game), &self.threat) {
            (Shown::Nothing, ..) => return None,
            (Shown::Piece, Some(advice), _) => format!(
                "Hint: look at square {}. Press i again for the move.",
                advice.best.origin() + 1
            ),
            (Shown::Move, Some(advice), _) => format!("Hint: {}, {}.", advice.best, advice.reason),
            (Shown::Threat, _, Some(threat)) => hint::threat_in_words(game, threat.as_ref()),
            _ => "Looking...".to_owned(),
        })
    }

    pub fn mark(&self, game: &Game, view: &mut BoardView) {
        match (self.shown, self.advice(game), &self.threat) {
            (Shown::Piece, Some(advice), _) => view.mark([advice.best.origin()], Mark::Hint),
            (Shown::Move, Some(advice), _) => view.suggest(advice.best),
            (Shown::Threat, _, Some(Some(threat))) => view.suggest(threat.best),
            _ => {}
        }
    }
}
