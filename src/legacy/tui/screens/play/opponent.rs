//! The computer's turns: thinking in the background, and moving at a pace that can be followed.

use std::time::{Duration, Instant};

use crate::legacy::engine::ai::{Choice, choose_move};
use crate::legacy::play::Session;
use crate::legacy::play::job::Job;
use crate::legacy::tui::context::Context;

/// An instant reply is hard to see, and a watched game would be a blur.
const REPLY_PACE: Duration = Duration::from_millis(350);
const WATCHING_PACE: Duration = Duration::from_millis(600);
const SPINNER_STEP: Duration = Duration::from_millis(250);

/// One turn's thinking. Dropping it stops the search and loses the reply.
pub struct Thinking {
    job: Job<Choice>,
    started: Instant,
    not_before: Instant,
    choice: Option<Choice>,
    is_hurried: bool,
}

impl Thinking {
    /// `None` unless it is the computer's turn.
    pub fn start(session: &Session, cx: &Context) -> Option<Thinking> {
        let (request, game, memory) =
            (session.request(cx.now)?, session.game().clone(), cx.memory());
        let pace = match () {
            () if session.is_watched() => WATCHING_PACE,
            () if cx.settings.animation => REPLY_PACE,
            () => Duration::ZERO,
        };
        Some(Thinking {
            job: Job::spawn(&cx.wake, move |stop, report| {
                report(choose_move(&game, &request, &memory, stop))
            }),
            started: cx.now,
            not_before: cx.now + pace.min(request.time.unwrap_or(pace)),
            choice: None,
            is_hurried: false,
        })
    }

    pub fn hurry(&mut self) {
        self.job.hurry();
        self.is_hurried = true;
    }

    /// The reply, once it is ready and due.
    pub fn reply(&mut self, now: Instant) -> Result<Option<Choice>, String> {
        self.choice = self.choice.take().or(self.job.collect()?.pop());
        Ok(self.choice.take_if(|_| self.is_hurried || now >= self.not_before))
    }

    fn steps(&self, now: Instant) -> u32 {
        now.saturating_duration_since(self.started).div_duration_f32(SPINNER_STEP) as u32
    }

    pub fn sign(&self, now: Instant) -> String {
        format!("thinking{}", ".".repeat(1 + self.steps(now) as usize % 3))
    }

    pub fn next_update(&self, now: Instant) -> Instant {
        let step = self.started + SPINNER_STEP * (self.steps(now) + 1);
        if self.not_before > now { step.min(self.not_before) } else { step }
    }
}
