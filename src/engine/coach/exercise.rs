//! Positions to solve against the program's defence, and the lessons that are made of them.

use serde::Deserialize;

use super::analyst::analyse_with_empty_tt;
use crate::engine::ai::Engine;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::notation::Refusal;
use crate::engine::sets::{GameKind, Position};

/// A `Task::Win` has exact values, so a search only has to be long enough to reach them.
const EXACT_NODES: u64 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Play these moves. The learner's and the replies alternate.
    Line(Vec<Move>),
    /// Make one of these moves, of which the first is the best.
    OneOf(Vec<Move>),
    /// Make any legal move.
    AnyMove,
    /// Win against the best defence, from a position that has an exact value.
    Win,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub start: Position,
    pub task: Task,
}

/// What an exercise makes of the learner's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Wrong,
    /// The move is right, and this is the defence.
    Reply(Move),
    Solved,
}

impl Exercise {
    /// The exercise of playing the moves in `line`, which spaces separate.
    pub fn of_line(start: Position, line: &str) -> Result<Exercise, Refusal> {
        let moves = Game::new(start).with_written_moves(line)?.played();
        Ok(Exercise { start, task: Task::Line(moves) })
    }

    /// Judges `attempt`, a game from `start` in which the learner has just moved.
    pub fn answer(&self, attempt: &Game, engine: &Engine) -> Answer {
        match &self.task {
            Task::AnyMove => Answer::Solved,
            Task::OneOf(sound) if attempt.played().iter().all(|tried| sound.contains(tried)) => {
                Answer::Solved
            }
            Task::OneOf(_) => Answer::Wrong,
            Task::Line(line) if !line.starts_with(&attempt.played()) => Answer::Wrong,
            Task::Line(line) => {
                line.get(attempt.ply()).copied().map_or(Answer::Solved, Answer::Reply)
            }
            Task::Win => {
                let winner = attempt.outcome().and_then(|outcome| outcome.winner);
                if winner == Some(self.start.side()) {
                    return Answer::Solved;
                }
                match analyse_with_empty_tt(attempt, EXACT_NODES, engine).best() {
                    Some(defence) if defence.value.is_lost() => Answer::Reply(defence.first()),
                    _ => Answer::Wrong,
                }
            }
        }
    }

    /// Whether `attempt`, after a reply, has come to the end of the task.
    pub fn is_complete(&self, attempt: &Game) -> bool {
        matches!(&self.task, Task::Line(line) if *line == attempt.played())
    }

    /// A right move for the learner, who is to move in `attempt`.
    pub fn solution(&self, attempt: &Game, engine: &Engine) -> Option<Move> {
        match &self.task {
            Task::Line(line) => line.get(attempt.ply()).copied(),
            Task::OneOf(sound) => sound.first().copied(),
            Task::AnyMove | Task::Win => {
                analyse_with_empty_tt(attempt, EXACT_NODES, engine).best().map(|line| line.first())
            }
        }
    }
}

const LESSONS: &str = include_str!("../../../assets/lessons.toml");

#[derive(Clone, Debug)]
pub struct Lesson {
    /// The lesson's key in the progress file.
    pub id: String,
    pub kind: GameKind,
    pub title: String,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug)]
pub struct LessonStep {
    pub exercise: Exercise,
    /// What to do, and why.
    pub text: String,
    /// Shown once the step is done.
    pub moral: String,
}

#[derive(Deserialize)]
struct File {
    lesson: Vec<WrittenLesson>,
}

#[derive(Deserialize)]
struct WrittenLesson {
    id: String,
    game: String,
    title: String,
    step: Vec<WrittenStep>,
}

#[derive(Deserialize)]
struct WrittenStep {
    position: String,
    /// `any`, `win`, or a line of moves.
    task: String,
    text: String,
    moral: String,
}

fn step(kind: GameKind, written: WrittenStep) -> LessonStep {
    let start = Position::parse(kind, &written.position).expect("a lesson's position is valid");
    let exercise = match written.task.as_str() {
        "any" => Exercise { start, task: Task::AnyMove },
        "win" => Exercise { start, task: Task::Win },
        line => Exercise::of_line(start, line).expect("a lesson's line is legal"),
    };
    LessonStep { exercise, text: written.text, moral: written.moral }
}

fn lesson(written: WrittenLesson) -> Lesson {
    let kind = written.game.parse().expect("a lesson names its game");
    let steps = written.step.into_iter().map(|written| step(kind, written)).collect();
    Lesson { id: written.id, kind, title: written.title, steps }
}

pub fn lessons() -> Vec<Lesson> {
    let file: File = toml_edit::de::from_str(LESSONS).expect("the embedded lessons are valid");
    file.lesson.into_iter().map(lesson).collect()
}
