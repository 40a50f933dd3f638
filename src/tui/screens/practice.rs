//! Solving a puzzle, or a step of a lesson, against the program's defence.

use std::time::Instant;

use super::game_actions;
use crate::engine::ai::{Budget, exact_analysis};
use crate::engine::coach::exercise::{Answer, Task};
use crate::engine::coach::ideas::{self, Fault, Reason};
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Move};
use crate::play::course::Course;
use crate::play::workers::Job;
use crate::tui::area::{below, row};
use crate::tui::board::{BoardControl, FRAME_TIME, Orientation, Response};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::exercise::{ExerciseLoop, Feedback, Hint, Judge, Judgement, Phase, Ruling};
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{Arrangement, Scene, SceneKind};
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::widgets::decoration::{CONFETTI_TIME, draw_confetti};
use crate::tui::widgets::{self, moves, scene};
use crate::words;

const REFUTATION_BUDGET: Budget = Budget::Nodes(1_500_000);
/// Below a row, the moves go beside the task from this width up.
const WIDTH_FOR_TWO_COLUMNS: u16 = 60;
/// From this height up, the panel says which side the player has.
const ROWS_FOR_SIDE: u16 = 9;

/// A course judges by its current exercise's own answer, and searches only to refute a wrong move.
impl Judge for Course {
    fn judge(&self, before: Game, tried: Move, after: &Game, cx: &Context) -> Judgement {
        let exercise = self.exercise();
        let is_scripted = matches!((self, &exercise.task), (Course::Lesson { .. }, Task::Line(_)));
        let (feedback, reply) = match exercise.answer(after, &cx.services.engine) {
            Answer::Solved => (Some(Feedback::Solved), None),
            Answer::Reply(reply) => {
                let mut replied = after.clone();
                let is_last = replied.play(reply).is_ok() && exercise.is_complete(&replied);
                (is_last.then_some(Feedback::Solved), Some(reply))
            }
            Answer::Wrong if is_scripted => {
                (Some(Feedback::Wrong(words::practice::OFF_SCRIPT.to_owned())), None)
            }
            Answer::Wrong => return Judgement::Searching(refute(before, tried, cx)),
        };
        Judgement::Ready(Ruling { feedback, reply })
    }
}

/// Searches for why `tried` fails, and for the reply that shows it.
fn refute(before: Game, tried: Move, cx: &Context) -> Job<Ruling> {
    cx.run_analyst(REFUTATION_BUDGET, move |analyst, report| {
        let analysis = analyst.analyse(&before);
        let (why, reply) = match analysis.line(tried).zip(analysis.best()) {
            Some((line, best)) => {
                let fault = Fault::of(before.position(), line, best);
                (words::coach::wrong_try(before.position(), line, fault.as_ref()), line.reply())
            }
            None => (words::practice::NO_WIN.to_owned(), None),
        };
        report(Ruling { feedback: Some(Feedback::Wrong(why)), reply });
    })
}

pub struct Practice {
    exercise: ExerciseLoop<Course>,
    board: BoardControl,
    /// The hint on show, and the move that it is about.
    hint: Option<(Hint, Move)>,
    /// Only the first try counts towards the player's progress.
    is_recorded: bool,
    /// When the confetti for a finished lesson was thrown, while it is falling.
    cheered_at: Option<Instant>,
}

impl Practice {
    pub fn new(course: Course) -> Practice {
        let game = Game::new(course.exercise().start);
        Practice {
            board: BoardControl::new(&game, Orientation::for_mover(&game)),
            exercise: ExerciseLoop::with_judge(game, course),
            hint: None,
            is_recorded: false,
            cheered_at: None,
        }
    }

    fn course(&self) -> &Course {
        &self.exercise.judge
    }

    fn game(&self) -> &Game {
        &self.exercise.game
    }

    fn record(&mut self, is_solved: bool, cx: &mut Context) {
        if !self.is_recorded
            && let Some(attempt) = self.course().attempt(is_solved)
        {
            self.is_recorded = true;
            cx.record(attempt);
        }
    }

    fn show_hint(&mut self, cx: &mut Context) {
        let (shown, right) = self.hint.unzip();
        let solution = || self.course().exercise().solution(self.game(), &cx.services.engine);
        self.hint = right.or_else(solution).map(|right| (Hint::after(shown), right));
        self.record(false, cx);
    }

    /// Why `right` is right: by the tablebase or the solver if they know the position, and else by
    /// the exercise's own line.
    fn reason_for(&self, right: Move, cx: &Context) -> Option<Reason> {
        let game = self.game();
        let exact = exact_analysis(game, &cx.services.engine.eval_data);
        match (exact.as_ref().and_then(|exact| exact.line(right)), &self.course().exercise().task) {
            (Some(line), _) => ideas::find(game.position(), &line.moves, line.value),
            (None, Task::Line(moves)) => {
                let rest = moves.get(game.ply()..).filter(|rest| rest.first() == Some(&right))?;
                ideas::find(game.position(), rest, Value::Estimate(0))
            }
            (None, _) => None,
        }
    }

    fn handle_off_board(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match (self.exercise.phase(), input) {
            (_, Input::Action(Action::Skip | Action::Continue)) => {
                self.record(false, cx);
                let next = self.course().clone().next(&cx.progress);
                return next.map_or(Flow::Close, |course| Flow::replace(Route::Practice(course)));
            }
            (Phase::Solving, Input::Action(Action::Hint)) => {
                self.show_hint(cx);
                return Flow::Stay;
            }
            (Phase::Solving, Input::Action(Action::Undo)) => self.exercise.take_back(),
            (Phase::Failed, Input::Action(Action::TryAgain) | Input::Square(_)) => {
                // With no verdict, the game has ended without any one move being wrong.
                match self.exercise.feedback {
                    Some(_) => self.exercise.take_back(),
                    None => self.exercise.restart(),
                }
            }
            (Phase::Solved, Input::Action(Action::Restart)) => self.exercise.restart(),
            (Phase::Solved, _) => {
                return game_actions::handle(input, self.board.orientation, || self.game().clone());
            }
            _ => return Flow::Unhandled,
        }
        self.hint = None;
        self.board.reset(&self.exercise.game);
        Flow::Stay
    }

    fn draw_panel(&self, canvas: &mut Canvas, scene: &Scene, task: &str) {
        let game = self.game();
        let is_below = scene.arrangement == Arrangement::Below;
        let has_two_columns = is_below && scene.panel.width >= WIDTH_FOR_TWO_COLUMNS;
        let [mut about, beside] = scene.split_panel(scene.panel.height);
        if is_below && !has_two_columns {
            about = scene.panel;
        } else if about.height >= ROWS_FOR_SIDE {
            let you_are = words::practice::you_are(game.start());
            widgets::side_line(canvas, row(about, 0), game.kind(), game.start().side(), &you_are);
            about = below(about, 2);
        }
        let under_task = below(canvas.paragraph(about, task, Ink::Accent), 1);
        let moves = if has_two_columns { beside } else { under_task };
        if moves.height >= 2 && game.ply() > 0 {
            let moves = canvas.heading(moves, "Moves");
            moves::draw_list(canvas, moves, game, 0..game.ply());
        }
    }

    fn message(&self, cx: &Context) -> Vec<Message> {
        let game = self.game();
        let message = match (self.exercise.phase(), self.course()) {
            (Phase::Solving, _) => match self.hint.filter(|_| !self.board.is_mid_move(game)) {
                Some((Hint::Piece, right)) => Ink::Accent.says(words::coach::piece_hint(right)),
                Some((Hint::Move, right)) => {
                    let reason = self.reason_for(right, cx);
                    Ink::Accent.says(words::practice::hint(right, reason.as_ref()))
                }
                None => return self.board.prompt(game),
            },
            (Phase::Replying, _) => Ink::Good.says(words::practice::RIGHT),
            // The course searches only after a wrong move.
            (Phase::Judging, _) => Ink::Bad.says(words::practice::DOUBTFUL),
            (Phase::Failed, _) => {
                let verdict = self.exercise.feedback.as_ref().map(|verdict| verdict.text.clone());
                let why = verdict.or_else(|| words::moves::game_over(game)).unwrap_or_default();
                Ink::Bad.says(format!("{why} {} tries again.", Action::TryAgain.key_name()))
            }
            (Phase::Solved, course @ Course::Lesson { lesson, step }) => {
                let done = if course.is_last_step() { words::practice::LESSON_DONE } else { "" };
                Ink::Good.says(format!("{done}{}", lesson.steps[*step].moral))
            }
            (Phase::Solved, Course::Puzzle { puzzle, .. }) => {
                let solved = words::practice::solved(puzzle, game.played().first().copied());
                let comes_back = !cx.progress.is_solved(&puzzle.id);
                let note = comes_back.then(|| Ink::Muted.says(words::practice::COMES_BACK));
                return [Ink::Good.says(solved)].into_iter().chain(note).collect();
            }
        };
        vec![message]
    }
}

impl Screen for Practice {
    fn commands(&self) -> Vec<Command> {
        match self.exercise.phase() {
            Phase::Solving => {
                let own = commands![
                    Hint "hint",
                    Skip "skip",
                    Cancel "back" if !self.board.is_mid_move(self.game()),
                    Undo "undo" if self.game().ply() > 0,
                    Flip "flip",
                ];
                [self.board.commands(self.game()), own].concat()
            }
            Phase::Solved => [
                commands![Continue "next", Restart "again", Cancel "back"],
                game_actions::commands(),
            ]
            .concat(),
            Phase::Failed => commands![TryAgain "try again", Skip "skip", Cancel "back"],
            Phase::Replying | Phase::Judging => commands![Skip "skip", Cancel "back"],
        }
    }

    fn typing(&self) -> Typing {
        self.board.typing()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        // A key cuts the pause short, as it does an animation.
        if self.exercise.phase() == Phase::Replying && !input.is_end_of_click() {
            self.exercise.end_pause(cx.now);
            self.update(cx);
        }
        let response = if self.exercise.phase() == Phase::Solving {
            self.board.handle(&input, &self.exercise.game, cx)
        } else {
            self.board.watch(&input)
        };
        match response {
            Response::Handled => {}
            Response::Move(tried) => {
                self.hint = None;
                self.exercise.play(tried, cx);
                self.board.show_last_move(&self.exercise.game, cx);
            }
            Response::NotForTheBoard => return self.handle_off_board(&input, cx),
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        if self.exercise.update(cx) {
            self.board.show_last_move(&self.exercise.game, cx);
        }
        match self.exercise.phase() {
            Phase::Solving | Phase::Replying => {}
            Phase::Judging | Phase::Failed => self.record(false, cx),
            Phase::Solved => {
                if !self.is_recorded && self.course().is_last_step() && cx.settings().animation {
                    self.cheered_at = Some(cx.now);
                }
                self.record(true, cx);
            }
        }
        self.cheered_at.take_if(|thrown| cx.now >= *thrown + CONFETTI_TIME);
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let confetti = self.cheered_at.map(|_| cx.now + FRAME_TIME);
        [self.board.next_update(cx.now), self.exercise.next_update(cx.now), confetti]
            .into_iter()
            .flatten()
            .min()
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let phase = self.exercise.phase();
        let mut view = self.board.view(self.game(), phase == Phase::Solving, cx.now);
        if let Some((hint, right)) = self.hint {
            hint.mark(&mut view, right, None);
        }
        view.needs_numbers |= matches!(self.course(), Course::Lesson { .. })
            || matches!(phase, Phase::Failed | Phase::Solved)
            || self.hint.is_some();
        let scene = scene::draw(canvas, &view, SceneKind::Exercise);
        let (title, note, task) = match self.course() {
            Course::Lesson { lesson, step } => {
                let fits = width(&lesson.title) <= scene.title.width;
                (
                    if fits { lesson.title.clone() } else { "Lesson".to_owned() },
                    format!("step {} of {}", step + 1, lesson.steps.len()),
                    lesson.steps[*step].text.clone(),
                )
            }
            Course::Puzzle { set, source, puzzle } => (
                words::practice::puzzle_title(puzzle, *source),
                words::practice::standing(set, &cx.progress),
                words::practice::puzzle_task(puzzle),
            ),
        };
        widgets::title(canvas, scene.title, &title, &note);
        self.draw_panel(canvas, &scene, &task);
        scene::prompt(canvas, &scene, cx, &self.board, &self.message(cx));
        if let Some(thrown) = self.cheered_at {
            let fraction = cx.now.saturating_duration_since(thrown).div_duration_f32(CONFETTI_TIME);
            draw_confetti(canvas, scene.board.area, fraction);
        }
    }
}
