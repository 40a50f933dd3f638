//! The puzzles, and which to offer next.

use super::exercise::{Exercise, Task};
#[cfg(any(test, feature = "lab"))]
use crate::legacy::engine::ai::{Analysis, Line};
use crate::legacy::engine::{Game, GameKind, Position};

pub const GRADES: u8 = 5;

/// One a line: the game, the grade, the position and the solution, with tabs between.
const PUZZLES: &str = include_str!("../../../../assets/puzzles.tsv");

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// From 1 to `GRADES`.
    pub grade: u8,
    pub exercise: Exercise,
}

impl Puzzle {
    /// Names it in the progress file, and stays the same when the set is mined again.
    pub fn id(&self) -> String {
        format!("{}/{}", self.exercise.start.kind(), self.exercise.start)
    }
}

pub fn puzzles(kind: GameKind) -> Vec<Puzzle> {
    let read = |fields: &str| {
        let [grade, position, solution] = fields.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let start = Position::parse(kind, position).ok()?;
        let line = Game::new(start).with_written_moves(solution).ok()?.played().to_vec();
        Some(Puzzle {
            grade: grade.parse().ok()?,
            exercise: Exercise { start, task: Task::Line(line) },
        })
    };
    let of_kind =
        PUZZLES.lines().filter_map(|line| line.strip_prefix(kind.name())?.strip_prefix('\t'));
    of_kind.map(|fields| read(fields).expect("the embedded puzzles are legal")).collect()
}

/// The grade to offer after these first tries, oldest first, each a grade and whether it was
/// solved: three in a row step up, and two misses in a row step down.
pub fn fitting_grade(tries: impl IntoIterator<Item = (u8, bool)>) -> u8 {
    let (mut grade, mut run) = (1, 0i8);
    for (tried, solved) in tries {
        if tried != grade {
            (grade, run) = (tried, 0);
        }
        run = if solved { run.max(0) + 1 } else { run.min(0) - 1 };
        match run {
            3 => (grade, run) = ((grade + 1).min(GRADES), 0),
            -2 => (grade, run) = ((grade - 1).max(1), 0),
            _ => {}
        }
    }
    grade
}

/// The best line, if it scores `wins_from` or more and every other stays under `others_below`.
#[cfg(any(test, feature = "lab"))]
pub fn only_winning_line(
    analysis: &Analysis,
    (wins_from, others_below): (i32, i32),
) -> Option<&Line> {
    let (best, others) = analysis.lines.split_first()?;
    (best.value.score() >= wins_from && others.iter().all(|line| line.value.score() < others_below))
        .then_some(best)
}
