//! Trying a position against the computer, on a copy of the game that hides what was really played.

use crate::engine::coach::hint;
use crate::engine::coach::review::Judged;
use crate::engine::{Game, Move};
use crate::tui::canvas::Ink;
use crate::tui::context::Context;
use crate::tui::exercise::{ExerciseLoop, Feedback, Judge, Judgement, Ruling};
use crate::tui::remark::Remark;
use crate::words::{self, PlayerNames};

pub type Trial = ExerciseLoop<EngineJudge>;

impl Trial {
    /// Starts at the cursor. `None` if the game is over there.
    pub fn new(game: &Game) -> Option<Trial> {
        let game = Some(game.first_plies(game.ply())).filter(|game| game.outcome().is_none())?;
        Some(ExerciseLoop::with_judge(game, EngineJudge))
    }
}

/// Judges each move as a review would, and replies with the engine's best.
pub struct EngineJudge;

impl Judge for EngineJudge {
    fn judge(&self, before: Game, tried: Move, after: &Game, cx: &Context) -> Judgement {
        let after = after.clone();
        Judgement::Searching(cx.run_analyst(hint::BUDGET, move |analyst, report| {
            let judged = Judged::new(&before, analyst.analyse(&before), tried);
            let Ruling { feedback, reply } =
                judged.filter(|judged| !judged.was_forced()).map(rule).unwrap_or_default();
            let reply = reply.or_else(|| analyst.best_line(&after).map(|line| line.first()));
            report(Ruling { feedback, reply });
        }))
    }
}

/// A wrong move is answered with the refutation that its feedback names.
fn rule(judged: Judged) -> Ruling {
    if judged.verdict.is_none() {
        let praise = Remark::new(Ink::Good.says(words::review::right_try(&judged)));
        return Ruling { feedback: Some(Feedback::Right(praise)), reply: None };
    }
    let judged = judged.explained();
    let names = PlayerNames::of_sides(judged.before.kind()).addressing(judged.side());
    let remark = Remark::new(Ink::Bad.says(words::coach::wrong_try(&names, &judged)));
    let remark = remark.with_refutation(&judged, &names);
    Ruling { feedback: Some(Feedback::Wrong(remark)), reply: judged.refutation().first().copied() }
}
