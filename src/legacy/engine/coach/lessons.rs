//! Short lessons, played on the real board.

use serde::Deserialize;

use super::exercise::{Exercise, Task};
use crate::legacy::engine::{Game, GameKind, Position};

const LESSONS: &str = include_str!("../../../../assets/lessons.toml");

#[derive(Clone, Debug)]
pub struct Lesson {
    /// Names it in the progress file.
    pub id: String,
    pub kind: GameKind,
    pub title: String,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub exercise: Exercise,
    /// What to do, and why.
    pub text: String,
    /// Shown once it is done.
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

type Error = Box<dyn std::error::Error>;

fn step(kind: GameKind, written: WrittenStep) -> Result<Step, Error> {
    let start = Position::parse(kind, &written.position)?;
    let task = match written.task.as_str() {
        "any" => Task::AnyMove,
        "win" => Task::Win,
        line => Task::Line(Game::new(start).with_written_moves(line)?.played().to_vec()),
    };
    Ok(Step { exercise: Exercise { start, task }, text: written.text, moral: written.moral })
}

fn lesson(written: WrittenLesson) -> Result<Lesson, Error> {
    let kind = written.game.parse()?;
    let steps =
        written.step.into_iter().map(|written| step(kind, written)).collect::<Result<_, _>>()?;
    Ok(Lesson { id: written.id, kind, title: written.title, steps })
}

pub fn lessons() -> Vec<Lesson> {
    let read = || {
        toml_edit::de::from_str::<File>(LESSONS)?
            .lesson
            .into_iter()
            .map(lesson)
            .collect::<Result<_, Error>>()
    };
    read().expect("the embedded lessons are valid")
}
