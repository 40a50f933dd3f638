//! Lessons and puzzles, and how far a person has got with them.

use std::collections::{BTreeSet, HashSet};

use jiff::civil::Date;

use crate::engine::board::mix;
use crate::engine::coach::exercise::Exercise;
use crate::engine::coach::ideas::Motif;
use crate::engine::coach::lessons::{Lesson, lessons};
use crate::engine::coach::puzzles::{GRADES, Puzzle, fitting_grade, puzzles};
use crate::engine::coach::rehearsal::Rehearsal;
use crate::engine::coach::review::Judged;
use crate::engine::coach::verdict::Verdict;
use crate::engine::{GameKind, Move, Side};
use crate::store::progress::{Attempt, Progress};

/// A missed puzzle comes back once this many others have been tried.
const RETRY_AFTER: usize = 3;
/// More puzzles from one game would crowd out the rest.
const MAX_BLUNDERS_PER_GAME: usize = 3;

/// One game's puzzles, and the grade and motif by which the next is chosen.
#[derive(Clone, Debug)]
pub struct PuzzleSet {
    pub kind: GameKind,
    /// The grade on offer.
    pub grade: u8,
    /// `None` allows any motif.
    pub motif: Option<Motif>,
    puzzles: Vec<Puzzle>,
}

impl PuzzleSet {
    pub fn new(kind: GameKind, progress: &Progress) -> PuzzleSet {
        let mut set = PuzzleSet { kind, grade: 1, motif: None, puzzles: puzzles(kind) };
        set.fit_grade(progress);
        set
    }

    /// Sets the grade from past results. Only first tries count, and not the puzzle of the day.
    pub fn fit_grade(&mut self, progress: &Progress) {
        let mut seen = HashSet::new();
        let own = progress.attempts.iter().filter(|tried| {
            Puzzle::kind_of(&tried.id) == Some(self.kind)
                && seen.insert(&tried.id)
                && tried.grade > 0
        });
        self.grade = fitting_grade(own.map(|tried| (tried.grade, tried.is_solved)));
    }

    /// Wraps at the ends.
    pub fn step_grade(&mut self, is_forwards: bool) {
        self.grade = match (self.grade, is_forwards) {
            (GRADES, true) => 1,
            (1, false) => GRADES,
            (grade, true) => grade + 1,
            (grade, false) => grade - 1,
        };
    }

    /// `None` for any motif, and then each motif that the set has.
    pub fn motifs(&self) -> Vec<Option<Motif>> {
        let motifs: BTreeSet<Option<Motif>> =
            self.puzzles.iter().map(|puzzle| puzzle.motif).chain([None]).collect();
        motifs.into_iter().collect()
    }

    /// A missed puzzle that is due again, or else the least tried of the motif, nearest the grade.
    pub fn next(&self, progress: &Progress) -> Option<Puzzle> {
        let has_motif = |puzzle: &Puzzle| self.motif.is_none() || puzzle.motif == self.motif;
        let latest: Vec<&str> = progress
            .attempts
            .iter()
            .rev()
            .take(RETRY_AFTER)
            .map(|attempt| attempt.id.as_str())
            .collect();
        let has_just_retried = latest.first().is_some_and(|&id| progress.tries(id) > 1);
        let is_due = |puzzle: &Puzzle| {
            let suits_grade = puzzle.blunder.is_some() || puzzle.grade.abs_diff(self.grade) <= 1;
            has_motif(puzzle)
                && suits_grade
                && !has_just_retried
                && !latest.contains(&puzzle.id.as_str())
        };
        let rank = |puzzle: &&Puzzle| {
            (
                progress.is_solved(&puzzle.id),
                progress.tries(&puzzle.id),
                puzzle.grade.abs_diff(self.grade),
            )
        };
        let fresh =
            || self.puzzles.iter().filter(|puzzle| has_motif(puzzle)).min_by_key(rank).cloned();
        self.missed(progress).into_iter().find(is_due).or_else(fresh)
    }

    /// The missed puzzles and the player's own blunders that are still unsolved, oldest first.
    pub fn missed(&self, progress: &Progress) -> Vec<Puzzle> {
        let solved: HashSet<&String> = progress
            .attempts
            .iter()
            .filter(|attempt| attempt.is_solved)
            .map(|attempt| &attempt.id)
            .collect();
        let mut seen = HashSet::new();
        let ids = progress
            .attempts
            .iter()
            .rev()
            .map(|attempt| &attempt.id)
            .filter(|id| !solved.contains(id) && seen.insert(*id));
        let puzzle = |id: &String| {
            self.puzzles
                .iter()
                .find(|puzzle| puzzle.id == *id)
                .cloned()
                .or_else(|| Puzzle::from_own_game(id))
        };
        let mut missed: Vec<Puzzle> = ids
            .filter_map(puzzle)
            .filter(|puzzle| puzzle.exercise.start.kind() == self.kind)
            .collect();
        missed.reverse();
        missed
    }

    /// The same for everyone, from a fixed shuffle, so none repeats until all have been shown.
    pub fn of_the_day(&self, day: Date) -> Puzzle {
        let mut order: Vec<usize> = (0..self.puzzles.len()).collect();
        order.sort_by_key(|&place| mix(place as u64 + 1));
        let days = day.duration_since(Date::ZERO).as_hours() / 24;
        self.puzzles[order[days as usize % order.len()]].clone()
    }

    pub fn size(&self) -> usize {
        self.puzzles.len()
    }

    /// How many of a grade are solved, and how many there are.
    pub fn solved_at(&self, grade: u8, progress: &Progress) -> (usize, usize) {
        let own = || self.puzzles.iter().filter(|puzzle| puzzle.grade == grade);
        (own().filter(|puzzle| progress.is_solved(&puzzle.id)).count(), own().count())
    }

    /// How many are solved, including puzzles that only earlier releases had.
    pub fn solved(&self, progress: &Progress) -> usize {
        progress.solved(|id| Puzzle::kind_of(id) == Some(self.kind))
    }
}

/// The blunders of `side` in a reviewed game that are not yet in `progress`, as missed puzzles.
pub fn own_blunders(all: &[Judged], side: Side, progress: &Progress) -> Vec<Attempt> {
    let blunders = all
        .iter()
        .filter(|judged| judged.verdict == Some(Verdict::Blunder) && judged.side() == side);
    let ids = blunders.take(MAX_BLUNDERS_PER_GAME).map(Puzzle::id_of_blunder);
    ids.filter(|id| progress.tries(id) == 0)
        .map(|id| Attempt { id, grade: 0, is_solved: false })
        .collect()
}

/// Where a run of puzzles comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PuzzleSource {
    Graded,
    Missed,
    /// The puzzle of the day, which no other follows.
    Daily,
}

/// A sequence of exercises, and the current one.
#[derive(Clone, Debug)]
pub enum Course {
    Lesson { lesson: Lesson, step: usize },
    Puzzle { set: PuzzleSet, source: PuzzleSource, puzzle: Box<Puzzle> },
    Rehearsal(Rehearsal),
}

impl Course {
    /// `None` if `source` has no puzzle to offer.
    pub fn of_puzzles(set: PuzzleSet, source: PuzzleSource, progress: &Progress) -> Option<Course> {
        let puzzle = match source {
            PuzzleSource::Graded => set.next(progress)?,
            PuzzleSource::Missed => set.missed(progress).into_iter().next()?,
            PuzzleSource::Daily => set.of_the_day(jiff::Zoned::now().date()),
        };
        Some(Course::Puzzle { set, source, puzzle: Box::new(puzzle) })
    }

    pub fn exercise(&self) -> Exercise {
        match self {
            Course::Lesson { lesson, step } => lesson.steps[*step].exercise.clone(),
            Course::Puzzle { puzzle, .. } => puzzle.exercise.clone(),
            Course::Rehearsal(rehearsal) => rehearsal.exercise(),
        }
    }

    /// What a first try at this exercise adds to the progress. A lesson counts only once its last
    /// step is done.
    pub fn attempt(&self, is_solved: bool) -> Option<Attempt> {
        match self {
            Course::Puzzle { puzzle, source, .. } => {
                let grade = if *source == PuzzleSource::Daily { 0 } else { puzzle.grade };
                Some(Attempt { id: puzzle.id.clone(), grade, is_solved })
            }
            Course::Lesson { lesson, .. } if is_solved && self.is_last_step() => {
                Some(Attempt { id: lesson.id.clone(), grade: 0, is_solved })
            }
            Course::Lesson { .. } | Course::Rehearsal(_) => None,
        }
    }

    /// The lesson after this one, for the same game.
    fn next_lesson(&self) -> Option<Lesson> {
        let Course::Lesson { lesson, .. } = self else { return None };
        let from_here = lessons().into_iter().skip_while(|other| other.id != lesson.id);
        from_here.skip(1).find(|other| other.kind == lesson.kind)
    }

    pub fn is_last_step(&self) -> bool {
        matches!(self, Course::Lesson { lesson, step } if step + 1 == lesson.steps.len())
    }

    /// The course at its next exercise, or `None` after the last. `solution` is the moves that
    /// solved this one, if it was not skipped.
    pub fn next(self, solution: Option<&[Move]>, progress: &Progress) -> Option<Course> {
        match self {
            Course::Rehearsal(rehearsal) => {
                let line = solution.unwrap_or(rehearsal.line()).to_vec();
                rehearsal.after(&line).map(Course::Rehearsal)
            }
            Course::Lesson { .. } if self.is_last_step() => {
                self.next_lesson().map(|lesson| Course::Lesson { lesson, step: 0 })
            }
            Course::Lesson { lesson, step } => Some(Course::Lesson { lesson, step: step + 1 }),
            Course::Puzzle { source: PuzzleSource::Daily, .. } => None,
            Course::Puzzle { mut set, source, puzzle } => {
                // A repeated puzzle must not reset a grade that the player chose.
                if progress.tries(&puzzle.id) == 1 {
                    set.fit_grade(progress);
                }
                Course::of_puzzles(set, source, progress)
            }
        }
    }
}
