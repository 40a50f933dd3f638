//! Short lessons, played on the real board. Their texts are data.

use serde::Deserialize;

use super::exercise::{Exercise, Task};
use crate::engine::sets::{GameKind, Position};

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
