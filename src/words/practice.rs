//! Puzzles and lessons.

use super::grammar::LESSON;
use super::moves::mover;
use crate::engine::Position;
use crate::engine::coach::puzzles::GRADES;
use crate::play::training::PuzzleSet;
use crate::store::progress::Progress;

pub const RIGHT: &str = "Right.";
pub const DOUBTFUL: &str = "Not quite...";
pub const NO_WIN: &str = "That does not win.";
pub const OFF_SCRIPT: &str = "That is legal, but not the move for this step.";
pub const SOLVED: &str = "Solved!";
pub const ABOUT_PUZZLES: &str = "One move wins at every step. The grade follows how you do.";
pub const ABOUT_LESSONS: &str = "Each lesson is a few positions, played on the real board.";

pub fn puzzle_title(grade: u8) -> String {
    format!("Puzzle, grade {grade} of {GRADES}")
}

pub fn puzzle_task(start: &Position) -> String {
    format!("{} to move and win. Only one move will do.", mover(start))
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
    format!("{} of {} solved", set.solved(progress), set.size())
}
