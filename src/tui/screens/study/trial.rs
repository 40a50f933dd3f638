//! Trying a position against the computer, on a copy of the game that hides what was really played.

use crate::engine::ai::Budget;
use crate::engine::coach::ideas::Fault;
use crate::engine::coach::review::{Judged, Verdict};
use crate::engine::search::Line;
use crate::engine::{Game, Move, Position};
use crate::tui::context::Context;
use crate::tui::exercise::{ExerciseLoop, Feedback, Judge, Judgement, Ruling};
use crate::words;

const BUDGET: Budget = Budget::Nodes(800_000);

/// A problem, or a retry of a mistake.
pub type Trial = ExerciseLoop<EngineJudge>;

impl Trial {
    /// Starts from `ply` of the line that the cursor is on. `None` if the game is over there.
    pub fn new(game: &Game, ply: usize, mistake: Option<&Judged>) -> Option<Trial> {
        let game = Some(game.first_plies(ply)).filter(|game| game.outcome().is_none())?;
        let judge = EngineJudge { mistake: mistake.cloned().map(Box::new), start: ply };
        Some(ExerciseLoop::with_judge(game, judge))
    }
}

/// Judges each move as a review would, and replies with the engine's best.
pub struct EngineJudge {
    /// In a retry: the review's analysis of the move that was really played at the ply `start`.
    pub mistake: Option<Box<Judged>>,
    start: usize,
}

impl Judge for EngineJudge {
    fn judge(&self, before: Game, tried: Move, after: &Game, cx: &Context) -> Judgement {
        let after = after.clone();
        // A retry reuses the review's analysis, so that the two cannot disagree.
        let reviewed = self.mistake.clone().filter(|_| before.ply() == self.start);
        Judgement::Searching(cx.run_analyst(BUDGET, move |analyst, report| {
            let analysis = match &reviewed {
                Some(judged) => judged.analysis.clone(),
                None => analyst.analyse(&before),
            };
            let best = reviewed.as_ref().map(|judged| &judged.best).or(analysis.best());
            let ruling =
                best.and_then(|best| rule(before.position(), &analysis.lines, best, tried));
            let Ruling { feedback, reply } = ruling.unwrap_or_default();
            let reply = reply.or_else(|| analyst.best_line(&after).map(|line| line.first()));
            report(Ruling { feedback, reply });
        }))
    }
}

/// `None` for a forced move. A wrong move comes with the refutation that its feedback names.
fn rule(before: &Position, lines: &[Line], best: &Line, tried: Move) -> Option<Ruling> {
    let line = lines.iter().find(|line| line.first() == tried).filter(|_| lines.len() > 1)?;
    if Verdict::of(before.kind(), best, line).is_none() {
        let praise = words::review::right_try(best, line);
        return Some(Ruling { feedback: Some(Feedback::Right(praise)), reply: None });
    }
    let why = words::coach::wrong_try(before, line, Fault::of(before, line, best).as_ref());
    Some(Ruling { feedback: Some(Feedback::Wrong(why)), reply: line.reply() })
}
