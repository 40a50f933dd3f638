//! Trying a position against the computer, on a copy of the game that hides what was really played.

use std::time::{Duration, Instant};

use crate::engine::ai::Budget;
use crate::engine::coach::ideas::Fault;
use crate::engine::coach::review::{Judged, Verdict};
use crate::engine::search::Line;
use crate::engine::{Game, Move, Position};
use crate::play::workers::Job;
use crate::tui::canvas::{Ink, Message};
use crate::tui::context::Context;
use crate::words;

const BUDGET: Budget = Budget::Nodes(800_000);
const REPLY_PAUSE: Duration = Duration::from_millis(450);

/// What is said of a move.
enum Remark {
    Right(String),
    Wrong(String),
}

/// With the best reply to the move.
type Answer = (Option<Remark>, Option<Move>);

pub struct Trial {
    pub game: Game,
    /// The ply that it starts from.
    pub start: usize,
    /// The mistake that was made there, if this is a second try.
    pub mistake: Option<Box<Judged>>,
    pub verdict: Option<Message>,
    /// The ply after its first wrong move. No later one is called right.
    went_wrong: Option<usize>,
    /// With the time before which its reply is not played.
    answering: Option<(Job<Answer>, Instant)>,
}

/// Nothing is said of a move that was forced. A wrong one comes with the reply that the words name.
fn judge(before: &Position, lines: &[Line], best: &Line, tried: Move) -> Answer {
    let Some(line) = lines.iter().find(|line| line.first() == tried).filter(|_| lines.len() > 1)
    else {
        return (None, None);
    };
    if Verdict::of(before.kind(), best, line).is_none() {
        return (Some(Remark::Right(words::review::right_try(best, line))), None);
    }
    let why = words::coach::wrong_try(before, line, Fault::of(before, line, best).as_ref());
    (Some(Remark::Wrong(why)), line.reply())
}

impl Trial {
    /// From `ply` of the line that the cursor is on. `None` if the game is over there.
    pub fn new(game: &Game, ply: usize, mistake: Option<&Judged>) -> Option<Trial> {
        let game = Some(game.first_plies(ply)).filter(|game| game.outcome().is_none())?;
        let mistake = mistake.cloned().map(Box::new);
        Some(Trial { game, start: ply, mistake, verdict: None, went_wrong: None, answering: None })
    }

    pub fn awaits_move(&self) -> bool {
        self.answering.is_none() && self.game.outcome().is_none()
    }

    pub fn moves(&self) -> Vec<Move> {
        (self.start + 1..=self.game.ply())
            .filter_map(|ply| self.game.node_at(ply).played())
            .collect()
    }

    pub fn play(&mut self, tried: Move, cx: &Context) {
        let before = self.game.clone();
        if self.game.play(tried).is_err() {
            return;
        }
        let after = self.game.clone();
        // A second try is judged as the review judged the first.
        let known = self.mistake.clone().filter(|_| before.ply() == self.start);
        let job = cx.run_analyst(BUDGET, move |analyst, report| {
            let analysis = match &known {
                Some(judged) => judged.analysis.clone(),
                None => analyst.analyse(&before),
            };
            let best = known.as_ref().map(|judged| &judged.best).or(analysis.best());
            let judged = best.map(|best| judge(before.position(), &analysis.lines, best, tried));
            let (said, refutation) = judged.unwrap_or_default();
            report((
                said,
                refutation.or_else(|| analyst.best_line(&after).map(|line| line.first())),
            ));
        });
        let pause = if cx.settings().animation { REPLY_PAUSE } else { Duration::ZERO };
        self.answering = Some((job, cx.now + pause));
        self.verdict = None;
    }

    /// Back to the person's last turn.
    pub fn take_back(&mut self) {
        let made = (self.game.ply() - self.start).saturating_sub(1);
        self.game.go_to(self.start + made - made % 2);
        self.went_wrong.take_if(|ply| *ply > self.game.ply());
        self.answering = None;
        self.verdict = None;
    }

    pub fn next_update(&self, now: Instant) -> Option<Instant> {
        self.answering.as_ref().map(|&(_, due)| due).filter(|&due| due > now)
    }

    /// Says whether the computer has just moved.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let Some((job, _)) = self.answering.as_mut().filter(|(_, due)| *due <= cx.now) else {
            return false;
        };
        let Some((remark, reply)) = cx.answer(job) else { return false };
        self.answering = None;
        self.verdict = match remark {
            Some(Remark::Wrong(why)) => {
                self.went_wrong.get_or_insert(self.game.ply());
                Some(Ink::Bad.says(why))
            }
            Some(Remark::Right(praise)) if self.went_wrong.is_none() => {
                Some(Ink::Good.says(praise))
            }
            _ => None,
        };
        reply.is_some_and(|reply| self.game.play(reply).is_ok())
    }
}
