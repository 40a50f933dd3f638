//! Solving a puzzle or a lesson's position against the program's defence.

use std::time::{Duration, Instant};

use crate::legacy::engine::ai::Line;
use crate::legacy::engine::coach::exercise::{self, Exercise, Task};
use crate::legacy::engine::coach::lessons::Lesson;
use crate::legacy::engine::coach::puzzles::{GRADES, Puzzle};
use crate::legacy::engine::coach::{Analyst, Effort, hint};
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::{Game, GameKind, Move};
use crate::legacy::play::job::Job;
use crate::legacy::play::training::PuzzleSet;
use crate::legacy::play::words;
use crate::legacy::store::files::cause_first;
use crate::legacy::store::progress::{Attempt, Progress};
use crate::legacy::tui::board::{BoardControl, Mark, Response};
use crate::legacy::tui::canvas::{Canvas, Ink, below, row};
use crate::legacy::tui::context::Context;
use crate::legacy::tui::keymap::{Action, Command, Input, commands};
use crate::legacy::tui::screen::{Flow, Screen};
use crate::legacy::tui::widgets;
use crate::legacy::tui::widgets::move_list::{self, Listed};

const REPLY_PAUSE: Duration = Duration::from_millis(450);
const REFUTATION_NODES: u64 = 1_500_000;

pub enum Course {
    /// With the step that has been reached.
    Lesson(Lesson, usize),
    Puzzle(PuzzleSet, Puzzle),
}

impl Course {
    fn exercise(&self) -> &Exercise {
        match self {
            Course::Lesson(lesson, step) => &lesson.steps[*step].exercise,
            Course::Puzzle(_, puzzle) => &puzzle.exercise,
        }
    }
}

enum Stage {
    /// With how many hints have been asked for.
    Solving(u8),
    Replying(Move, Instant),
    /// Finding out why the move fails.
    Refuting(Job<Option<Line>>),
    /// Why, and the ply to go back to.
    Failed(String, usize),
    Solved,
}

pub struct Practice {
    course: Course,
    progress: Progress,
    game: Game,
    board: BoardControl,
    stage: Stage,
    /// This puzzle has been recorded, so its first try is over.
    is_recorded: bool,
}

impl Practice {
    pub fn new(course: Course, progress: Progress) -> Practice {
        let game = Game::new(course.exercise().start);
        Practice {
            board: BoardControl::new(&game, game.side()),
            game,
            course,
            progress,
            stage: Stage::Solving(0),
            is_recorded: false,
        }
    }

    /// A puzzle counts by its first try, and a lesson once its last step is done.
    fn record(&mut self, is_solved: bool, cx: &mut Context) {
        let attempt = match &self.course {
            Course::Puzzle(_, puzzle) if !self.is_recorded => {
                Attempt { id: puzzle.id(), grade: puzzle.grade, is_solved }
            }
            Course::Lesson(lesson, step) if is_solved && step + 1 == lesson.steps.len() => {
                Attempt { id: lesson.id.clone(), grade: 0, is_solved }
            }
            _ => return,
        };
        self.is_recorded = true;
        if let Err(error) = self.progress.record(&cx.folders, attempt) {
            cx.warn(format!("Progress not saved: {}", cause_first(&error)));
        }
    }

    fn play(&mut self, legal: Move, cx: &Context) {
        if self.game.play(legal).is_ok() {
            self.board.show_last_move(&self.game, cx);
        }
    }

    fn attempt(&mut self, tried: Move, cx: &mut Context) {
        let before = self.game.clone();
        self.play(tried, cx);
        let is_scripted_lesson = matches!(
            (&self.course, &self.course.exercise().task),
            (Course::Lesson(..), Task::Line(_))
        );
        self.stage = match self.course.exercise().progress(&self.game) {
            exercise::Progress::Reply(reply) => Stage::Replying(
                reply,
                cx.now + if cx.settings.animation { REPLY_PAUSE } else { Duration::ZERO },
            ),
            exercise::Progress::Solved => Stage::Solved,
            exercise::Progress::Wrong if is_scripted_lesson => Stage::Failed(
                "That is legal, but not the move for this step.".to_owned(),
                before.ply(),
            ),
            exercise::Progress::Wrong => {
                let memory = cx.memory();
                Stage::Refuting(Job::spawn(&cx.wake, move |stop, report| {
                    report(
                        Analyst { effort: Effort::Nodes(REFUTATION_NODES), memory: &memory, stop }
                            .study(&before)
                            .line(tried)
                            .cloned(),
                    );
                }))
            }
        };
        if !matches!(self.stage, Stage::Replying(..)) {
            self.record(matches!(self.stage, Stage::Solved), cx);
        }
    }

    fn refute(&mut self, line: Option<Line>, cx: &Context) {
        let ply = self.game.ply() - 1;
        let why = line.as_ref().map(|line| {
            format!(
                "Not {}: {}.",
                line.first(),
                hint::refutation(&self.game.positions()[ply], line)
            )
        });
        line.and_then(|line| line.moves.get(1).copied())
            .into_iter()
            .for_each(|reply| self.play(reply, cx));
        self.stage = Stage::Failed(why.unwrap_or_else(|| "That does not win.".to_owned()), ply);
    }

    fn go_back_to(&mut self, ply: usize) {
        (self.game, self.stage) = (self.game.until(ply), Stage::Solving(0));
        self.board.reset(&self.game);
    }

    fn advance(&mut self, cx: &mut Context) -> Flow {
        self.record(false, cx);
        let course = match &mut self.course {
            Course::Lesson(lesson, step) => {
                (*step + 1 < lesson.steps.len()).then(|| Course::Lesson(lesson.clone(), *step + 1))
            }
            Course::Puzzle(set, _) => {
                set.fit_grade(&self.progress);
                set.next(&self.progress).map(|puzzle| Course::Puzzle(set.clone(), puzzle))
            }
        };
        course.map_or(Flow::Close, |course| {
            Flow::replace(Practice::new(course, std::mem::take(&mut self.progress)))
        })
    }

    fn hinted(&self) -> Option<(u8, Move)> {
        let Stage::Solving(hints @ 1..) = self.stage else { return None };
        Some((hints, self.course.exercise().solution(&self.game)?))
    }

    fn message(&self) -> (String, Ink) {
        let last = self.game.last_move().map(|(before, last)| {
            format!(
                "{} played {}.",
                before.kind().side_name(before.side()),
                words::summary(before, last)
            )
        });
        match (&self.stage, &self.course, self.hinted().filter(|_| !self.board.is_mid_move())) {
            (_, _, Some((1, right))) => {
                (format!("Hint: look at square {}.", right.origin() + 1), Ink::Accent)
            }
            (_, _, Some((_, right))) => (format!("Hint: {right}."), Ink::Accent),
            (Stage::Solving(_), ..) => self
                .board
                .prompt(&self.game)
                .map_or((last.unwrap_or_default(), Ink::Muted), |prompt| (prompt, Ink::Accent)),
            (Stage::Replying(..), ..) => ("Right.".to_owned(), Ink::Good),
            (Stage::Refuting(_), ..) => ("Not quite...".to_owned(), Ink::Bad),
            (Stage::Failed(why, _), ..) => (format!("{why} Enter tries again."), Ink::Bad),
            (Stage::Solved, Course::Lesson(lesson, step), _) => {
                (lesson.steps[*step].moral.clone(), Ink::Good)
            }
            (Stage::Solved, Course::Puzzle(..), _) => {
                ("Solved! Press Enter for the next.".to_owned(), Ink::Good)
            }
        }
    }
}

impl Screen for Practice {
    fn commands(&self) -> Vec<Command> {
        match self.stage {
            Stage::Solving(_) => {
                let own = commands![Hint "hint", New "skip", Cancel "back" if !self.board.is_mid_move(), Undo "undo" if self.game.ply() > 0, Flip "flip"];
                [self.board.commands(), own].concat()
            }
            Stage::Solved => {
                [commands![Select "next", Undo "again", Cancel "back"], super::study_commands()]
                    .concat()
            }
            _ => {
                commands![Select "try again" if matches!(self.stage, Stage::Failed(..)), New "skip", Cancel "back"]
            }
        }
    }

    fn takes(&self, letter: char) -> bool {
        self.board.takes(letter)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        // A key cuts the pause short, as it does an animation.
        if let Stage::Replying(_, due) = &mut self.stage {
            *due = cx.now;
            self.update(cx);
        }
        let is_solving = matches!(self.stage, Stage::Solving(_));
        let response = if is_solving {
            self.board.handle(&input, &self.game, cx)
        } else {
            self.board.watch(&input)
        };
        match (response, &self.stage, &input) {
            (Response::Handled, ..) => {}
            (Response::Move(tried), ..) => self.attempt(tried, cx),
            (_, &Stage::Solving(hints), Input::Action(Action::Hint)) => {
                self.stage = Stage::Solving(hints.saturating_add(1));
                self.record(false, cx);
            }
            (_, Stage::Solving(_), Input::Action(Action::Undo)) => {
                self.go_back_to(self.game.ply().saturating_sub(2))
            }
            (
                _,
                &Stage::Failed(_, ply),
                Input::Action(Action::Select | Action::Undo) | Input::Square(_),
            ) => self.go_back_to(ply),
            (_, Stage::Solved, Input::Action(Action::Undo)) => self.go_back_to(0),
            (_, Stage::Solved, Input::Action(Action::Select))
            | (_, _, Input::Action(Action::New)) => return self.advance(cx),
            (_, Stage::Solved, _) => {
                return super::study(&input, &self.game, || Record::of(&self.game), cx);
            }
            _ => return Flow::Unhandled,
        }
        Flow::Stay
    }

    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        match &mut self.stage {
            &mut Stage::Replying(reply, due) if cx.now >= due => {
                self.play(reply, cx);
                self.stage = Stage::Solving(0);
                if self.course.exercise().is_complete(&self.game) {
                    self.stage = Stage::Solved;
                    self.record(true, cx);
                } else if let Some(ending) = words::ending(&self.game) {
                    self.stage = Stage::Failed(ending, 0);
                }
            }
            Stage::Refuting(job) => {
                let line = cx.reports(job.collect()).pop();
                if line.is_some() || !job.is_running() {
                    self.refute(line.flatten(), cx);
                }
            }
            _ => {}
        }
    }

    fn next_update(&self, cx: &Context) -> Option<Instant> {
        let reply = if let Stage::Replying(_, due) = self.stage { Some(due) } else { None };
        self.board.next_update(cx.now).into_iter().chain(reply).min()
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game.kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (game, kind, solver) = (&self.game, self.game.kind(), self.game.start().side());
        let mut view = self.board.view(game, matches!(self.stage, Stage::Solving(_)), cx.now);
        match self.hinted() {
            Some((1, right)) => view.mark([right.origin()], Mark::Hint),
            Some((_, right)) => view.suggest(right),
            None => {}
        }
        let scene = widgets::scene(canvas, &view);
        let (title, note, text) = match &self.course {
            Course::Lesson(lesson, step) => (
                lesson.title.clone(),
                format!("step {} of {}", step + 1, lesson.steps.len()),
                lesson.steps[*step].text.clone(),
            ),
            Course::Puzzle(set, puzzle) => {
                let task =
                    format!("{} to move and win. Only one move will do.", kind.side_name(solver));
                (
                    format!("Puzzle, grade {} of {GRADES}", puzzle.grade),
                    set.standing(&self.progress),
                    task,
                )
            }
        };
        widgets::title(canvas, scene.title, &title, &note, Ink::Muted);

        let (mut about, beside) = scene.split_panel(scene.panel.height);
        if scene.is_panel_below && scene.panel.width < 60 {
            about = scene.panel;
        } else if about.height >= 9 {
            let line = widgets::chip(canvas, row(about, 0), kind, solver);
            canvas.text(line, &format!("You are {}", kind.side_name(solver)), Ink::Strong);
            about = below(about, 2);
        }
        let rest = below(canvas.paragraph(about, &text, Ink::Text), 1);
        let moves = if scene.is_panel_below && scene.panel.width >= 60 { beside } else { rest };
        if moves.height >= 2 && game.ply() > 0 {
            let listed: Vec<Listed> =
                game.played().iter().map(|&played| Listed::plain(played, Ink::Text)).collect();
            let moves = canvas.heading(moves, "Moves");
            move_list::draw(
                canvas,
                moves,
                &listed,
                super::first_ply(game.start()),
                Some(game.ply() - 1),
            );
        }
        let (text, ink) = self.message();
        widgets::board_message(canvas, scene.message, cx, &self.board, (&text, ink));
    }
}
