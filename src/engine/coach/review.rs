//! A review: each move of a game judged beside the best one, on all cores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use parking_lot::Mutex;

use super::analyst::Analyst;
use super::assessment::{CLEARLY_BETTER, EVEN, WINNING, chances};
use super::hint::Advice;
use super::ideas::{Fault, Reason};
use super::verdict::{Verdict, cost, is_gift, model_line};
use crate::engine::ai::{Budget, Engine, final_value};
use crate::engine::board::{Move, Side};
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line};
use crate::engine::sets::Position;

/// The budget of the first search of each position. It counts nodes, so that a review repeats.
pub const USUAL_BUDGET: Budget = Budget::Nodes(50_000);
/// A suspect move, and the best, are each searched this many times as long.
const CONFIRMATION_FACTOR: u32 = 3;
/// A move that costs this much at the first search is searched again.
const SUSPECT_COST: f32 = 0.07;
/// How much of a better line is worth writing down.
const WRITTEN_PLIES: usize = 8;
/// The plies that one thread takes at a time. They share a TT, and nothing with the other runs, so
/// the verdicts do not depend on the number of threads.
const PLIES_PER_RUN: usize = 4;

/// What a fault gave up, where the position that follows does not look bad by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missed {
    Win,
    BetterChance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// The move's ply in the game.
    pub ply: usize,
    /// The position that the move was played in.
    pub before: Position,
    pub played: Line,
    pub best: Line,
    pub verdict: Option<Verdict>,
    /// Once `explained`: what is wrong with the move, if that is plain.
    pub fault: Option<Fault>,
    /// Once `explained`: the best move, and why.
    pub advice: Option<Advice>,
    /// Scores every legal move, so a second try can be judged at once.
    pub analysis: Analysis,
}

impl Judged {
    /// `None` if `analysis`, which is of the cursor's position, lacks `played`.
    pub fn new(game: &Game, analysis: Analysis, played: Move) -> Option<Judged> {
        let before = *game.position();
        let (played, model) = (analysis.line(played)?, model_line(&before, &analysis)?);
        let is_worse =
            played.value.score() < model.value.score() || is_gift(&before, model, played);
        let best = if is_worse { model } else { played };
        Some(Judged {
            ply: game.ply(),
            before,
            verdict: Verdict::of(&before, best, played),
            played: played.clone(),
            best: best.clone(),
            fault: None,
            advice: None,
            analysis,
        })
    }

    /// With its reasons, which take a search to prove.
    pub fn explained(mut self) -> Judged {
        if self.advice.is_none() {
            self.advice = Advice::of(&self.before, &self.analysis);
            if self.played != self.best {
                self.fault = Fault::of(&self.before, &self.played, &self.best);
            }
        }
        self
    }

    pub fn side(&self) -> Side {
        self.before.side()
    }

    pub fn cost(&self) -> f32 {
        cost(&self.before, &self.best, &self.played)
    }

    /// Whether it may be marked, and a deeper search could change that. None is needed to see that
    /// a piece is given away, or where both results are proved.
    fn is_suspect(&self) -> bool {
        let is_plain_gift = is_gift(&self.before, &self.best, &self.played)
            && self.verdict >= Some(Verdict::Mistake);
        let is_proved = self.best.value.is_proved() && self.played.value.is_proved();
        self.cost() >= SUSPECT_COST && self.analysis.depth > 0 && !is_plain_gift && !is_proved
    }

    pub fn chances(&self, line: &Line) -> f32 {
        chances(self.before.kind(), line.value)
    }

    /// The opponent's idea that the move allows, if that is what is wrong with it.
    pub fn answer(&self) -> Option<&Reason> {
        self.fault.as_ref()?.answer()
    }

    /// The opponent's reply, and as much of what follows as shows the fault.
    pub fn refutation(&self) -> Vec<Move> {
        Fault::replies(self.fault.as_ref(), &self.before, &self.played)
    }

    /// The move's number in the list of moves, where the first player's move starts each row.
    pub fn move_number(&self) -> usize {
        (self.ply + usize::from(self.side() == Side::First)) / 2 + 1
    }

    pub fn missed(&self) -> Option<Missed> {
        if self.chances(&self.played) < -EVEN {
            None
        } else if self.chances(&self.best) >= WINNING && self.chances(&self.played) < WINNING {
            Some(Missed::Win)
        } else {
            Some(Missed::BetterChance)
        }
    }

    pub fn better_line(&self) -> &[Move] {
        &self.best.moves[..self.best.moves.len().min(WRITTEN_PLIES)]
    }

    pub fn was_forced(&self) -> bool {
        self.analysis.lines.len() == 1
    }

    /// The moves that would not have been marked.
    pub fn sound_moves(&self) -> Vec<Move> {
        let is_sound = |line: &&Line| Verdict::of(&self.before, &self.best, line).is_none();
        self.analysis.lines.iter().filter(is_sound).map(Line::first).collect()
    }

    /// Whether the move was the best by so much that it was there to be found.
    pub fn stands_out(&self) -> bool {
        let is_known =
            self.before.kind().profile().estimates_can_judge || self.played.value.is_proved();
        let others = &self.analysis.lines[1..];
        let is_far_worse =
            |other: &Line| self.chances(&self.played) - self.chances(other) >= CLEARLY_BETTER;
        is_known && !others.is_empty() && others.iter().all(is_far_worse)
    }
}

/// Judges `played`, which leads on from the cursor.
fn judge(analyst: &Analyst, game: &mut Game, played: Move) -> Option<Judged> {
    let mut judged = Judged::new(game, analyst.analyse(game), played)?;
    if judged.is_suspect() {
        judged.analysis.revise(confirm(analyst, game, played)?);
        judged = Judged::new(game, judged.analysis, played)?;
    }
    Some(if judged.verdict.is_some() || judged.stands_out() { judged.explained() } else { judged })
}

/// The line of `played` and the best line, each from a deeper search of its own.
fn confirm(analyst: &Analyst, game: &mut Game, played: Move) -> Option<[Line; 2]> {
    let deeper = Analyst { budget: analyst.budget.times(CONFIRMATION_FACTOR), ..*analyst };
    let best = deeper.best_line(game)?;
    if best.first() == played {
        return Some([best.clone(), best]);
    }
    game.forward();
    let answer = deeper.best_line(game);
    let value = answer.as_ref().map(|line| line.value).or(final_value(game));
    game.back();
    let moves =
        [played].into_iter().chain(answer.into_iter().flat_map(|line| line.moves)).collect();
    Some([Line { moves, value: value?.one_ply_earlier(), losing_replies: 0 }, best])
}

/// Judges the moves before the cursor on up to `threads` threads, and reports them in any order.
/// Each run goes backwards, so that the TT carries what is learned of later positions.
pub fn review(
    game: &Game,
    analyst: &Analyst,
    threads: usize,
    report: &mut (dyn FnMut(Judged) + Send),
) {
    let (plies, runs) = (game.ply(), game.ply().div_ceil(PLIES_PER_RUN));
    let (taken, report) = (AtomicUsize::new(0), Mutex::new(report));
    // A solved game is looked up, and not searched.
    let searches = if game.position().is_solvable() { 0 } else { PLIES_PER_RUN as u64 };
    let work = || {
        let mut game = game.clone();
        while let Some(run) = runs.checked_sub(taken.fetch_add(1, Relaxed) + 1) {
            let analyst = Analyst { engine: &analyst.fresh_engine(searches), ..*analyst };
            game.go_to(plies.min((run + 1) * PLIES_PER_RUN));
            while game.ply() > run * PLIES_PER_RUN {
                let played = game.current().played();
                game.back();
                let judged = played.and_then(|played| judge(&analyst, &mut game, played));
                if analyst.stop.load(Relaxed) {
                    return;
                }
                judged.into_iter().for_each(&mut **report.lock());
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(runs) {
            // The review does without a thread that the system refuses.
            thread::Builder::new().spawn_scoped(scope, work).ok();
        }
        work();
    });
}

/// Like `review`, all at once and in the game's order.
pub fn review_all(game: &Game, budget: Budget, engine: &Engine, threads: usize) -> Vec<Judged> {
    let mut all = vec![None; game.ply()];
    let analyst = Analyst { budget, engine, stop: &AtomicBool::new(false) };
    review(game, &analyst, threads, &mut |judged| {
        let ply = judged.ply;
        all[ply] = Some(judged);
    });
    all.into_iter().flatten().collect()
}
