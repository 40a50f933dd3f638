//! Lessons and puzzles, and how far a person has got with them.

use crate::engine::GameKind;
use crate::engine::coach::exercise::Exercise;
use crate::engine::coach::lessons::Lesson;
use crate::engine::coach::puzzles::{GRADES, Puzzle, fitting_grade, puzzles};
use crate::store::progress::{Attempt, Progress};

#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pub kind: GameKind,
    /// The grade on offer.
    pub grade: u8,
    /// Each with its id.
    puzzles: Vec<(String, Puzzle)>,
}

impl PuzzleSet {
    pub fn new(kind: GameKind, progress: &Progress) -> PuzzleSet {
        let puzzles = puzzles(kind).into_iter().map(|puzzle| (puzzle.id(), puzzle)).collect();
        let mut set = PuzzleSet { kind, grade: 1, puzzles };
        set.fit_grade(progress);
        set
    }

    pub fn fit_grade(&mut self, progress: &Progress) {
        let own =
            progress.attempts.iter().filter(|tried| Puzzle::kind_of(&tried.id) == Some(self.kind));
        self.grade = fitting_grade(own.map(|tried| (tried.grade, tried.is_solved)));
    }

    /// Goes round at the ends.
    pub fn step_grade(&mut self, is_forwards: bool) {
        self.grade = match (self.grade, is_forwards) {
            (GRADES, true) => 1,
            (1, false) => GRADES,
            (grade, true) => grade + 1,
            (grade, false) => grade - 1,
        };
    }

    /// An unsolved puzzle as near the grade as there is, and of those the least tried.
    pub fn next(&self, progress: &Progress) -> Option<Puzzle> {
        let unfitness = |(id, puzzle): &&(String, Puzzle)| {
            let tries = progress.attempts.iter().filter(|attempt| attempt.id == *id).count();
            (progress.is_solved(id), puzzle.grade.abs_diff(self.grade), tries)
        };
        self.puzzles.iter().min_by_key(unfitness).map(|(_, puzzle)| puzzle.clone())
    }

    pub fn size(&self) -> usize {
        self.puzzles.len()
    }

    pub fn solved(&self, progress: &Progress) -> usize {
        self.puzzles.iter().filter(|(id, _)| progress.is_solved(id)).count()
    }
}

/// Exercises that follow one another, and the one that has been reached.
#[derive(Clone, Debug)]
pub enum Course {
    Lesson { lesson: Lesson, step: usize },
    Puzzle { set: PuzzleSet, puzzle: Puzzle },
}

impl Course {
    pub fn exercise(&self) -> &Exercise {
        match self {
            Course::Lesson { lesson, step } => &lesson.steps[*step].exercise,
            Course::Puzzle { puzzle, .. } => &puzzle.exercise,
        }
    }

    /// What a first try at this exercise adds to the progress. A lesson counts only once its last
    /// step is done.
    pub fn attempt(&self, is_solved: bool) -> Option<Attempt> {
        match self {
            Course::Puzzle { puzzle, .. } => {
                Some(Attempt { id: puzzle.id(), grade: puzzle.grade, is_solved })
            }
            Course::Lesson { lesson, step } if is_solved && step + 1 == lesson.steps.len() => {
                Some(Attempt { id: lesson.id.clone(), grade: 0, is_solved })
            }
            Course::Lesson { .. } => None,
        }
    }

    /// `None` at the end of a lesson.
    pub fn next(self, progress: &Progress) -> Option<Course> {
        match self {
            Course::Lesson { lesson, step } => {
                (step + 1 < lesson.steps.len()).then(|| Course::Lesson { lesson, step: step + 1 })
            }
            Course::Puzzle { mut set, .. } => {
                set.fit_grade(progress);
                let puzzle = set.next(progress)?;
                Some(Course::Puzzle { set, puzzle })
            }
        }
    }
}
