//! One game's puzzles, and how far a person has got with them.

use crate::legacy::engine::GameKind;
use crate::legacy::engine::coach::puzzles::{Puzzle, fitting_grade, puzzles};
use crate::legacy::store::progress::Progress;

#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pub kind: GameKind,
    /// The grade on offer.
    pub grade: u8,
    puzzles: Vec<(String, Puzzle)>,
}

impl PuzzleSet {
    pub fn new(kind: GameKind, progress: &Progress) -> PuzzleSet {
        let mut set = PuzzleSet {
            kind,
            grade: 1,
            puzzles: puzzles(kind).into_iter().map(|puzzle| (puzzle.id(), puzzle)).collect(),
        };
        set.fit_grade(progress);
        set
    }

    pub fn fit_grade(&mut self, progress: &Progress) {
        let own = progress
            .attempts
            .iter()
            .filter(|attempt| attempt.grade > 0 && attempt.id.starts_with(self.kind.name()));
        self.grade = fitting_grade(own.map(|attempt| (attempt.grade, attempt.is_solved)));
    }

    /// An unsolved puzzle as near the grade as there is, and of those the least tried.
    pub fn next(&self, progress: &Progress) -> Option<Puzzle> {
        let tries = |id: &str| progress.attempts.iter().filter(|attempt| attempt.id == id).count();
        let unfitness = |(id, puzzle): &&(String, Puzzle)| {
            (progress.is_solved(id), puzzle.grade.abs_diff(self.grade), tries(id))
        };
        self.puzzles.iter().min_by_key(unfitness).map(|(_, puzzle)| puzzle.clone())
    }

    /// "12 of 300 solved".
    pub fn standing(&self, progress: &Progress) -> String {
        format!(
            "{} of {} solved",
            self.puzzles.iter().filter(|(id, _)| progress.is_solved(id)).count(),
            self.puzzles.len()
        )
    }
}
