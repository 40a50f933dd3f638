//! The lessons: a few exercises each, with what to say of them.

use serde::Deserialize;

use super::exercise::{Exercise, Task};
use super::story::Skill;
use crate::engine::board::{Move, Square};
use crate::engine::sets::{GameKind, Position};

const LESSONS: &str = include_str!("../../../assets/lessons.toml");

#[derive(Clone, Debug)]
pub struct Lesson {
    /// The lesson's key in the progress file.
    pub id: String,
    pub kind: GameKind,
    pub title: String,
    /// A review sends a player who lacks one of these here.
    pub skills: Vec<Skill>,
    pub steps: Vec<LessonStep>,
}

#[derive(Clone, Debug)]
pub struct LessonStep {
    pub exercise: Exercise,
    /// What to do, and why.
    pub text: String,
    /// Shown once the step is done.
    pub moral: String,
    /// The step asks no question: its first move is drawn as an arrow.
    pub is_shown: bool,
    /// The enemy pieces that the text speaks of.
    pub targets: Vec<Square>,
    pub caution: Option<Caution>,
}

/// A kind of move that a step warns against.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Caution {
    Jump,
    /// A step to where the piece can be jumped.
    Contact,
}

impl Caution {
    pub fn is_ignored_by(self, position: &Position, played: Move) -> bool {
        match self {
            Caution::Jump => played.captures() > 0,
            Caution::Contact => played.captures() == 0 && position.exposes(played),
        }
    }
}

#[derive(Deserialize)]
struct File {
    lesson: Vec<WrittenLesson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLesson {
    id: String,
    game: String,
    title: String,
    #[serde(default)]
    skills: Vec<Skill>,
    step: Vec<WrittenStep>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStep {
    position: String,
    /// `any`, `win`, or a line of moves.
    task: String,
    text: String,
    moral: String,
    #[serde(default)]
    arrow: bool,
    #[serde(default)]
    targets: Vec<usize>,
    caution: Option<Caution>,
}

fn step(kind: GameKind, written: WrittenStep) -> LessonStep {
    let WrittenStep { position, task, text, moral, arrow, targets, caution } = written;
    let start = Position::parse(kind, &position).expect("a lesson's position is valid");
    let exercise = match task.as_str() {
        "any" => Exercise { start, task: Task::AnyMove },
        "win" => Exercise { start, task: Task::Win },
        line => Exercise::of_line(start, line).expect("a lesson's line is legal"),
    };
    let targets = targets.into_iter().filter_map(Square::numbered).collect();
    LessonStep { exercise, text, moral, is_shown: arrow, targets, caution }
}

fn lesson(written: WrittenLesson) -> Lesson {
    let kind = written.game.parse().expect("a lesson names its game");
    let steps = written.step.into_iter().map(|written| step(kind, written)).collect();
    Lesson { id: written.id, kind, title: written.title, skills: written.skills, steps }
}

pub fn lessons() -> Vec<Lesson> {
    let file: File = toml_edit::de::from_str(LESSONS).expect("the embedded lessons are valid");
    file.lesson.into_iter().map(lesson).collect()
}

pub fn lesson_on(kind: GameKind, skill: Skill) -> Option<Lesson> {
    lessons().into_iter().find(|lesson| lesson.kind == kind && lesson.skills.contains(&skill))
}
