//! Solving a puzzle, a step of a lesson, or a line from a file.

mod tutor;

use std::time::Instant;

use super::game_actions;
use crate::engine::coach::exercise::Task;
use crate::engine::coach::lessons::LessonStep;
use crate::engine::coach::puzzles::Goal;
use crate::engine::{Game, GameKind};
use crate::play::course::Course;
use crate::tui::area::{below, row};
use crate::tui::board::{BoardView, FRAME_TIME, Mark, Orientation, Tone};
use crate::tui::canvas::{Canvas, Ink, Message, width};
use crate::tui::context::Context;
use crate::tui::exercise::Phase;
use crate::tui::keymap::{Action, Command, Input, Typing, commands};
use crate::tui::layout::{Arrangement, Scene, SceneKind};
use crate::tui::remark::Remark;
use crate::tui::route::Route;
use crate::tui::screen::{Flow, Screen};
use crate::tui::solver::{Solver, Tutor};
use crate::tui::widgets::decoration::{CONFETTI_TIME, draw_confetti};
use crate::tui::widgets::{self, moves, scene};
use crate::words;

/// Below a row, the moves go beside the task from this width up.
const WIDTH_FOR_TWO_COLUMNS: u16 = 60;
/// From this height up, the player's side has a line of its own.
const ROWS_FOR_SIDE: u16 = 9;

pub struct Practice {
    solver: Solver<Course>,
    /// What to do.
    task: String,
    /// What the task points at, in its first position.
    pointers: Remark,
    /// Only the first try counts towards the player's progress.
    is_recorded: bool,
    /// When the confetti for a finished lesson was thrown, while it is falling.
    cheered_at: Option<Instant>,
}

impl Practice {
    pub fn new(course: Course) -> Practice {
        let exercise = course.exercise();
        let mut pointers = Remark::default();
        let task = match &course {
            Course::Lesson { lesson, step } => {
                let LessonStep { text, is_shown, .. } = &lesson.steps[*step];
                if let (true, Task::Line(line)) = (is_shown, &exercise.task) {
                    pointers = pointers.with_arrow(line[0], Tone::Good);
                }
                text.clone()
            }
            Course::Puzzle { puzzle, .. } => {
                let goal = puzzle.goal();
                if let Goal::Improve(blunder) = goal {
                    pointers = pointers.with_arrow(blunder, Tone::Bad);
                }
                words::practice::puzzle_task(&exercise.start, goal)
            }
            Course::Rehearsal(_) => words::practice::REHEARSAL.to_owned(),
        };
        let game = exercise.attempt();
        let orientation = Orientation::for_mover(&game);
        let solver = Solver::new(game, course, orientation, exercise.task != Task::AnyMove);
        Practice { solver, task, pointers, is_recorded: false, cheered_at: None }
    }

    fn course(&self) -> &Course {
        &self.solver.exercise.judge
    }

    fn game(&self) -> &Game {
        self.solver.game()
    }

    fn record(&mut self, is_solved: bool, cx: &mut Context) {
        if !self.is_recorded
            && let Some(attempt) = self.course().attempt(is_solved)
        {
            self.is_recorded = true;
            cx.record(attempt);
        }
    }

    /// A lesson shows the safe moves, in a game that is about them. A lone tick would be the answer.
    fn safe_moves(&self) -> Remark {
        match (self.course(), self.solver.phase()) {
            (Course::Lesson { .. }, Phase::Solving) if !self.solver.has_hint() => {
                let (position, names) = (self.game().position(), self.course().names());
                match position.safe_moves().len() {
                    1 => Remark::default().with_counts(position, &names),
                    _ => Remark::default().with_safe_moves(position, &names),
                }
            }
            _ => Remark::default(),
        }
    }

    fn view(&self, cx: &Context) -> BoardView {
        let mut view = self.solver.view(cx.now);
        self.safe_moves().mark(&mut view);
        if self.game().ply() == 0 && !self.solver.has_hint() && !view.is_busy {
            self.pointers.mark(&mut view);
            if let Course::Lesson { lesson, step } = self.course() {
                view.mark(lesson.steps[*step].targets.iter().copied(), Mark::Hint);
            }
        }
        let said =
            self.solver.message().into_iter().filter(|_| self.solver.phase() == Phase::Solved);
        let mut texts = said.map(|part| part.text).chain([self.task.clone()]);
        view.needs_numbers |= matches!(self.course(), Course::Lesson { .. })
            && texts.any(|text| text.contains(char::is_numeric));
        view
    }

    fn message(&self, cx: &Context) -> Vec<Message> {
        let comes_back = match (self.solver.phase(), self.course()) {
            (Phase::Solved, Course::Puzzle { puzzle, .. }) => !cx.progress.is_solved(&puzzle.id),
            _ => false,
        };
        let note = comes_back.then(|| Ink::Muted.says(words::practice::COMES_BACK));
        [self.solver.message(), self.safe_moves().message(), note.into_iter().collect()].concat()
    }

    fn draw_panel(&self, canvas: &mut Canvas, scene: &Scene) {
        let game = self.game();
        let is_below = scene.arrangement == Arrangement::Below;
        let has_two_columns = is_below && scene.panel.width >= WIDTH_FOR_TWO_COLUMNS;
        let [mut about, beside] = scene.split_panel(scene.panel.height);
        if is_below && !has_two_columns {
            about = scene.panel;
        }
        let start = &game.node_at(self.solver.exercise.start).position;
        let you_are = words::practice::you_are(start);
        let mut task = self.task.clone();
        if about.height >= ROWS_FOR_SIDE {
            widgets::side_line(canvas, row(about, 0), game.kind(), start.side(), &you_are);
            about = below(about, 2);
        } else if !matches!(self.course(), Course::Lesson { .. }) {
            task = format!("{you_are}. {task}");
        }
        let under_task = below(canvas.whole_paragraph(about, &task, Ink::Accent), 1);
        let moves = if has_two_columns { beside } else { under_task };
        if moves.height >= 2 && game.ply() > 0 {
            let moves = canvas.heading(moves, "Moves");
            moves::draw_list(canvas, moves, game, 0..game.ply());
        }
    }

    fn go_on(&mut self, cx: &mut Context) -> Flow {
        self.record(false, cx);
        let solution = (self.solver.phase() == Phase::Solved).then(|| self.game().played());
        let next = self.course().clone().next(solution.as_deref(), &cx.progress);
        next.map_or(Flow::Close, |course| Flow::replace(Route::Practice(course)))
    }
}

impl Screen for Practice {
    fn commands(&self) -> Vec<Command> {
        let board = &self.solver.board;
        board.demonstration_commands().unwrap_or_else(|| match self.solver.phase() {
            Phase::Solved => {
                [commands![Continue "go on"], self.solver.commands(), commands![Undo "again"]]
                    .concat()
            }
            _ => [self.solver.commands(), commands![Skip "skip"]].concat(),
        })
    }

    fn listed_commands(&self) -> Vec<Command> {
        let rest = match self.solver.phase() {
            Phase::Solved => game_actions::commands(),
            _ => commands![Skip "Skip this one", Flip "Flip the board"],
        };
        [commands![Cancel "Back"], self.solver.listed_commands(), rest].concat()
    }

    fn opens_commands(&self) -> Action {
        self.solver.board.opens_commands(self.game())
    }

    fn typing(&self) -> Typing {
        self.solver.board.typing()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            _ if self.solver.handle(&input, cx) => Flow::Stay,
            Input::Action(Action::Skip | Action::Continue) => self.go_on(cx),
            _ if self.solver.phase() == Phase::Solved => {
                game_actions::handle(&input, self.solver.board.orientation, || self.game().clone())
            }
            _ => Flow::Unhandled,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.solver.update(cx);
        match self.solver.phase() {
            Phase::Solving if self.solver.has_hint() => self.record(false, cx),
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
        self.solver.next_update(cx.now).into_iter().chain(confetti).min()
    }

    fn kind(&self) -> Option<GameKind> {
        Some(self.game().kind())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (board, message) = (&self.solver.board, self.message(cx));
        let scene = scene::draw(canvas, &self.view(cx), SceneKind::Exercise);
        let scene = scene::with_room_for(scene, cx, board, &message);
        let (title, note) = match self.course() {
            Course::Lesson { lesson, step } => {
                let fits = width(&lesson.title) <= scene.title.width;
                let title = if fits { &lesson.title } else { "Lesson" };
                (title.to_owned(), format!("step {} of {}", step + 1, lesson.steps.len()))
            }
            Course::Puzzle { set, source, puzzle } => (
                words::practice::puzzle_title(puzzle, *source),
                words::practice::standing(set, &cx.progress),
            ),
            Course::Rehearsal(rehearsal) => {
                ("Practice".to_owned(), format!("line {}", rehearsal.played + 1))
            }
        };
        widgets::title(canvas, scene.title, &title, &note);
        self.draw_panel(canvas, &scene);
        scene::prompt(canvas, &scene, cx, board, &message);
        if let Some(thrown) = self.cheered_at {
            let fraction = cx.now.saturating_duration_since(thrown).div_duration_f32(CONFETTI_TIME);
            draw_confetti(canvas, scene.board.area, fraction);
        }
    }
}
