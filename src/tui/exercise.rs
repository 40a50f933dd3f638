//! The exercise loop.
//!
//! The player moves, a judge rules on the move, and after a pause the reply is played. Lessons,
//! puzzles, retries and problems differ only in their `Judge`.

use std::time::{Duration, Instant};

use super::context::Context;
use super::remark::Remark;
use crate::engine::{Game, Move};
use crate::play::workers::Job;

/// Lets the player see their own move before the reply, if animation is on.
const REPLY_PAUSE: Duration = Duration::from_millis(450);

pub trait Judge {
    /// Rules on `tried`, which led from `before` to `after`.
    fn judge(&self, before: Game, tried: Move, after: &Game, cx: &Context) -> Judgement;
}

pub enum Judgement {
    Ready(Box<Ruling>),
    Searching(Job<Ruling>),
}

impl From<Ruling> for Judgement {
    fn from(ruling: Ruling) -> Judgement {
        Judgement::Ready(Box::new(ruling))
    }
}

#[derive(Default)]
pub struct Ruling {
    /// `None` if there is nothing to say, as of a forced move.
    pub feedback: Option<Feedback>,
    pub reply: Option<Move>,
}

pub enum Feedback {
    Right(Remark),
    Wrong(Remark),
    /// The move, with any reply, completes the exercise.
    Solved(Remark),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The player is to move, and has not gone wrong.
    Solving,
    /// The judge is searching.
    Judging,
    /// The judge has ruled, and the reply waits for the pause to end.
    Replying,
    /// A move was wrong, or the game has ended unsolved.
    Failed,
    Solved,
}

pub struct ExerciseLoop<J> {
    pub judge: J,
    pub game: Game,
    /// The ply of `game` at which the exercise starts.
    pub start: usize,
    /// What the judge said of the latest move.
    pub feedback: Option<Remark>,
    /// The ply after the first wrong move. No later move is praised.
    first_wrong: Option<usize>,
    is_solved: bool,
    /// The judgement of the latest move, and the earliest time at which it takes effect.
    pending: Option<(Judgement, Instant)>,
}

impl<J: Judge> ExerciseLoop<J> {
    /// Starts at the cursor of `game`.
    pub fn with_judge(game: Game, judge: J) -> ExerciseLoop<J> {
        ExerciseLoop {
            judge,
            start: game.ply(),
            game,
            feedback: None,
            first_wrong: None,
            is_solved: false,
            pending: None,
        }
    }

    pub fn phase(&self) -> Phase {
        match self.pending {
            Some((Judgement::Searching(_), _)) => Phase::Judging,
            Some((Judgement::Ready(_), _)) => Phase::Replying,
            None if self.is_solved => Phase::Solved,
            None if self.first_wrong.is_some() || self.game.outcome().is_some() => Phase::Failed,
            None => Phase::Solving,
        }
    }

    /// Whether a move can be played now, even if an earlier one was wrong.
    pub fn awaits_move(&self) -> bool {
        self.pending.is_none() && self.game.outcome().is_none()
    }

    /// What will be said of a right move, once the pause is over.
    pub fn coming_praise(&self) -> Option<&Remark> {
        let Some((Judgement::Ready(ruling), _)) = &self.pending else { return None };
        if let Some(Feedback::Right(word)) = &ruling.feedback { Some(word) } else { None }
    }

    /// The moves of both sides since the start.
    pub fn moves(&self) -> Vec<Move> {
        (self.start + 1..=self.game.ply())
            .filter_map(|ply| self.game.node_at(ply).played())
            .collect()
    }

    /// Plays the player's move, and asks the judge about it.
    pub fn play(&mut self, tried: Move, cx: &Context) {
        let before = self.game.clone();
        if self.game.play(tried).is_err() {
            return;
        }
        let judgement = self.judge.judge(before, tried, &self.game, cx);
        let may_reply = !matches!(&judgement, Judgement::Ready(ruling) if ruling.reply.is_none());
        let pause = if may_reply && cx.settings().animation { REPLY_PAUSE } else { Duration::ZERO };
        self.pending = Some((judgement, cx.now + pause));
        self.feedback = None;
    }

    pub fn end_pause(&mut self, now: Instant) {
        if let Some((_, due)) = &mut self.pending {
            *due = now;
        }
    }

    /// When the pause ends. A search that outlasts it wakes the event loop by itself.
    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.pending.as_ref().map(|&(_, due)| due).filter(|&due| due > now)
    }

    /// Applies the ruling once it is ready and the pause is over. Returns whether that has changed
    /// the position.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let ruling = match self.pending.as_mut().filter(|(_, due)| *due <= cx.now) {
            None => return false,
            Some((Judgement::Ready(ruling), _)) => std::mem::take(ruling.as_mut()),
            Some((Judgement::Searching(job), _)) => match cx.answer(job) {
                Some(ruling) => ruling,
                None if job.is_running() => return false,
                // The search has crashed and `cx` has warned of it, so no reply will come.
                None => {
                    self.take_back();
                    return true;
                }
            },
        };
        self.pending = None;
        match ruling.feedback {
            Some(Feedback::Right(praise)) if self.first_wrong.is_none() => {
                self.feedback = Some(praise);
            }
            Some(Feedback::Wrong(why)) => {
                self.first_wrong.get_or_insert(self.game.ply());
                self.feedback = Some(why);
            }
            Some(Feedback::Solved(upshot)) => {
                (self.is_solved, self.feedback) = (true, Some(upshot))
            }
            Some(Feedback::Right(_)) | None => {}
        }
        ruling.reply.is_some_and(|reply| self.game.play(reply).is_ok())
    }

    /// Takes back the player's last move, and any reply to it.
    pub fn take_back(&mut self) {
        let earlier_plies = (self.game.ply() - self.start).saturating_sub(1);
        self.go_back_to(self.start + earlier_plies - earlier_plies % 2);
    }

    pub fn restart(&mut self) {
        self.go_back_to(self.start);
    }

    fn go_back_to(&mut self, ply: usize) {
        self.game.go_to(ply);
        self.first_wrong.take_if(|wrong| *wrong > ply);
        self.is_solved = false;
        self.pending = None;
        self.feedback = None;
    }
}
