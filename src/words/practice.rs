//! Puzzles and lessons.

use super::coach::{self, move_hint};
use super::grammar::LESSON;
use super::moves::mover;
use crate::engine::coach::ideas::Reason;
use crate::engine::coach::puzzles::{GRADES, Puzzle};
use crate::engine::{Move, Position};
use crate::play::course::{PuzzleSet, PuzzleSource};
use crate::store::progress::Progress;

pub const RIGHT: &str = "Right.";
pub const LESSON_DONE: &str = "Lesson done! ";
pub const DOUBTFUL: &str = "Not quite...";
pub const NO_WIN: &str = "That does not win.";
pub const OFF_SCRIPT: &str = "That is legal, but not the move for this step.";
pub const ABOUT_PUZZLES: &str = "One move wins at every step. The grade follows how you do. One that you miss, skip or take a hint for comes back.";
pub const COMES_BACK: &str = "It will come back, for you to solve at the first try.";
pub const ABOUT_LESSONS: &str = "Each lesson is a few positions, played on the real board.";

pub const OF_THE_DAY: &str = "Puzzle of the day";
pub const NONE_MISSED: &str = "There is nothing to try again.";

pub fn about(source: PuzzleSource) -> &'static str {
    match source {
        PuzzleSource::Graded => ABOUT_PUZZLES,
        PuzzleSource::Daily => "A new one each day, the same for everyone.",
        PuzzleSource::Missed => {
            "Puzzles that you missed, and blunders from your reviewed games, until you solve them."
        }
    }
}

pub fn puzzle_title(puzzle: &Puzzle, source: PuzzleSource) -> String {
    match (source, puzzle.blunder) {
        (PuzzleSource::Daily, _) => OF_THE_DAY.to_owned(),
        (_, Some(_)) => "From your own game".to_owned(),
        (_, None) => format!("Puzzle, grade {} of {GRADES}", puzzle.grade),
    }
}

pub fn puzzle_task(puzzle: &Puzzle) -> String {
    match puzzle.blunder {
        Some(blunder) => format!("Here you played {blunder}. Find something better."),
        None => {
            format!("{} to move and win. Only one move will do.", mover(&puzzle.exercise.start))
        }
    }
}

/// "Solved! 14-18 gives one man and takes two." The reason is left out if `first` is another move.
pub fn solved(puzzle: &Puzzle, first: Option<Move>) -> String {
    match puzzle.reason.as_ref().filter(|reason| Some(reason.moves[0]) == first) {
        Some(reason) => format!("Solved! {} {}.", reason.moves[0], coach::idea_clause(reason)),
        None => "Solved!".to_owned(),
    }
}

pub fn hint(right: Move, reason: Option<&Reason>) -> String {
    let why =
        reason.map(|reason| format!(" It {}.", coach::idea_clause(reason))).unwrap_or_default();
    move_hint(right) + &why
}

pub fn you_are(start: &Position) -> String {
    format!("You are {}", mover(start))
}

/// "2 of 5 lessons"; or, before any is done, "5 lessons".
pub fn lessons_done(done: usize, total: usize) -> String {
    let lessons = LESSON.counted(total);
    if done == 0 { lessons } else { format!("{done} of {lessons}") }
}

pub fn puzzles_solved(count: usize) -> String {
    if count == 0 { "find the win".to_owned() } else { format!("{count} solved") }
}

/// "12 of 300 solved".
pub fn standing(set: &PuzzleSet, progress: &Progress) -> String {
    format!("{} of {} solved", set.solved(progress).min(set.size()), set.size())
}

/// "12 of 300 solved; grade 2; 3 to try again".
pub fn standing_in_full(set: &PuzzleSet, progress: &Progress) -> String {
    let waiting = Some(set.missed(progress).len())
        .filter(|&count| count > 0)
        .map(|count| format!("; {count} to try again"));
    format!("{}; grade {}{}", standing(set, progress), set.grade, waiting.unwrap_or_default())
}
