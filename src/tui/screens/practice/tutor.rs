//! How a course rules on a try, and what hint it gives.

use crate::engine::ai::exact_analysis;
use crate::engine::coach::exercise::{Answer, Exercise, Task};
use crate::engine::coach::hint::{self, Advice, Why};
use crate::engine::coach::ideas;
use crate::engine::coach::lessons::Caution;
use crate::engine::coach::review::Judged;
use crate::engine::search::{Line, MAX_ESTIMATE, Value};
use crate::engine::{Game, Move};
use crate::play::course::Course;
use crate::tui::board::{Script, Tone};
use crate::tui::canvas::Ink;
use crate::tui::context::Context;
use crate::tui::exercise::{Feedback, Judge, Judgement, Ruling};
use crate::tui::remark::Remark;
use crate::tui::solver::Tutor;
use crate::words::{self, PlayerNames};

/// The most plies that are shown of what follows a solution.
const LONGEST_SEQUEL: usize = 10;

/// A course judges by its exercise's own answer, and searches only to refute a wrong move.
impl Judge for Course {
    fn judge(&self, before: Game, tried: Move, after: &Game, cx: &Context) -> Judgement {
        let exercise = self.exercise();
        let caution = ignored_caution(self, &before, tried);
        let (feedback, reply) = match (exercise.answer(after, &cx.services.engine), self) {
            (Answer::Solved, _) => (Some(Feedback::Solved(upshot(self, after))), None),
            (Answer::Reply(reply), _) => {
                let mut replied = after.clone();
                let is_last = replied.play(reply).is_ok() && exercise.is_complete(&replied);
                let word = caution.filter(|_| exercise.task == Task::Win);
                let word = word.map(|caution| word_on(caution, &exercise, &before, cx));
                let word = word.map(|word| Feedback::Right(Remark::new(Ink::Accent.says(word))));
                (is_last.then(|| Feedback::Solved(upshot(self, &replied))).or(word), Some(reply))
            }
            (Answer::Wrong, Course::Rehearsal(rehearsal)) => {
                let is_in_file = rehearsal.has_done(&after.played());
                let why = if is_in_file {
                    words::practice::OTHER_LINE
                } else {
                    words::practice::OFF_THE_FILE
                };
                (Some(Feedback::Wrong(Remark::new(Ink::Bad.says(why)))), None)
            }
            (Answer::Wrong, Course::Lesson { .. }) if exercise.task != Task::Win => {
                (Some(Feedback::Wrong(off_script(caution, after, &self.names()))), None)
            }
            (Answer::Wrong, _) => {
                let names = self.names();
                return Judgement::Searching(cx.run_analyst(
                    hint::BUDGET,
                    move |analyst, report| {
                        let judged = Judged::new(&before, analyst.analyse_afresh(&before), tried);
                        let headline = caution
                            .map_or(words::practice::WRONG.to_owned(), |caution| {
                                words::practice::caution(caution, false)
                            });
                        let remark = judged.map(|judged| {
                            Remark::on_wrong_try(&headline, &judged.explained(), &names)
                        });
                        report(Ruling { feedback: remark.map(Feedback::Wrong), reply: None });
                    },
                ));
            }
        };
        Judgement::from(Ruling { feedback, reply })
    }
}

/// What a lesson's step has warned against, if `tried` does that and there was a choice.
fn ignored_caution(course: &Course, before: &Game, tried: Move) -> Option<Caution> {
    let Course::Lesson { lesson, step } = course else { return None };
    let caution = lesson.steps[*step].caution.filter(|_| before.legal_moves().len() > 1)?;
    caution.is_ignored_by(before.position(), tried).then_some(caution)
}

/// For a move that ignores `caution` and wins all the same.
fn word_on(caution: Caution, exercise: &Exercise, before: &Game, cx: &Context) -> String {
    let heeds = |&legal: &Move| {
        let mut attempt = before.clone();
        !caution.is_ignored_by(before.position(), legal)
            && attempt.play(legal).is_ok()
            && exercise.answer(&attempt, &cx.services.engine) != Answer::Wrong
    };
    if before.legal_moves().iter().any(heeds) {
        words::practice::caution(caution, true)
    } else {
        words::practice::exception(caution).to_owned()
    }
}

/// For a move that a step did not ask for. It is shown the jump that it allows, if that gains or
/// was warned of.
fn off_script(caution: Option<Caution>, after: &Game, names: &PlayerNames) -> Remark {
    let position = after.position();
    let jump =
        position.best_jump().filter(|&jump| caution.is_some() || position.net_gain(jump) > 0);
    let headline = match (caution, jump) {
        (Some(caution), _) => words::practice::caution(caution, false),
        (None, Some(_)) => words::practice::WRONG.to_owned(),
        (None, None) => words::practice::OFF_SCRIPT.to_owned(),
    };
    jump.into_iter().fold(Remark::new(Ink::Bad.says(headline)), |remark, jump| {
        remark.and([words::pointing::then(names, position, jump)]).with_arrow(jump, Tone::Bad)
    })
}

/// What to say once `attempt` has solved the exercise.
fn upshot(course: &Course, attempt: &Game) -> Remark {
    let (played, names) = (attempt.played(), course.names());
    let praise = |text: &str| Remark::new(Ink::Good.says(text));
    match course {
        Course::Lesson { lesson, step } => {
            let done = if course.is_last_step() { words::practice::LESSON_DONE } else { "" };
            praise(&format!("{done}{}", lesson.steps[*step].moral))
        }
        Course::Rehearsal(rehearsal) => {
            praise(words::practice::end_of_line(rehearsal.clone().after(&played).is_none()))
        }
        Course::Puzzle { puzzle, .. } => {
            let Some(sequel) = puzzle.line.moves.strip_prefix(&played[..]) else {
                return praise(words::practice::SOLVED);
            };
            let point =
                puzzle.reason().map(|why| words::practice::point(&names, &why, played.len()));
            let moves = sequel[..sequel.len().min(LONGEST_SEQUEL)].to_vec();
            let (own, owed) = (attempt.start().side(), played.last().map_or(0, Move::captures));
            let script = Script { own, owed, ..Script::new(*attempt.position(), moves, &names) };
            praise(words::practice::SOLVED).and(point).with_script(script)
        }
    }
}

impl Tutor for Course {
    /// The reason comes from the tablebase or the solver if they know the position, and else from
    /// the exercise's own line.
    fn advise(&self, game: &Game, cx: &Context) -> Option<(Advice, Option<String>)> {
        let (exercise, engine, position) = (self.exercise(), &cx.services.engine, *game.position());
        let right = exercise.solution(game, engine)?;
        let exact =
            exact_analysis(game, &engine.eval_data).and_then(|all| all.line(right).cloned());
        let written = match self {
            Course::Puzzle { puzzle, .. } => puzzle.line.moves.get(game.ply()..),
            _ => exercise.rest_of_line(game),
        };
        let moves =
            written.filter(|moves| moves.first() == Some(&right)).unwrap_or(&[right]).to_vec();
        let best = exact.unwrap_or(Line {
            moves,
            value: Value::Estimate(MAX_ESTIMATE),
            losing_replies: 0,
        });
        let reason = ideas::find(&position, &best.moves, best.value);
        let advice = Advice {
            position,
            value: best.value,
            best,
            why: reason.map_or(Why::Unexplained, Why::Because),
        };
        let why = advice.reason().map(|_| words::pointing::why(&self.names(), &advice));
        Some((advice, why))
    }

    fn names(&self) -> PlayerNames {
        let attempt = self.exercise().attempt();
        PlayerNames::of_sides(attempt.kind()).addressing(attempt.side())
    }
}
