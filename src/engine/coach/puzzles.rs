//! The puzzles, and which grade to offer next.

use super::exercise::Exercise;
use crate::engine::sets::{GameKind, Position};

pub const GRADES: u8 = 5;
const SOLVED_TO_RISE: usize = 3;
const MISSED_TO_FALL: usize = 2;

/// One a line: the game, the grade, the position and the solution, with tabs between.
const PUZZLES: &str = include_str!("../../../assets/puzzles.tsv");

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

    /// The game of the puzzle with this id.
    pub fn kind_of(id: &str) -> Option<GameKind> {
        id.split_once('/')?.0.parse().ok()
    }
}

fn read(line: &str) -> Option<Puzzle> {
    let [kind, grade, position, solution] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let start = Position::parse(kind.parse().ok()?, position).ok()?;
    Some(Puzzle { grade: grade.parse().ok()?, exercise: Exercise::of_line(start, solution).ok()? })
}

pub fn puzzles(kind: GameKind) -> Vec<Puzzle> {
    let all = PUZZLES.lines().map(|line| read(line).expect("the embedded puzzles are legal"));
    all.filter(|puzzle| puzzle.exercise.start.kind() == kind).collect()
}

/// The grade to offer after these first tries, oldest first, each a grade and whether it was solved.
pub fn fitting_grade(tries: impl IntoIterator<Item = (u8, bool)>) -> u8 {
    let mut grade = 1;
    // Tries in a row at this grade, all with the same result.
    let mut run: Vec<bool> = Vec::new();
    for (tried, is_solved) in tries {
        if tried != grade || run.last() != Some(&is_solved) {
            run.clear();
        }
        grade = tried.clamp(1, GRADES);
        run.push(is_solved);
        if is_solved && run.len() == SOLVED_TO_RISE {
            grade = (grade + 1).min(GRADES);
            run.clear();
        } else if !is_solved && run.len() == MISSED_TO_FALL {
            grade = (grade - 1).max(1);
            run.clear();
        }
    }
    grade
}
