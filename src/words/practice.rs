//! Puzzles and lessons.

use super::grammar::{LESSON, MOVE, number};
use super::ideas::piece;
use super::moves::mover;
use super::players::PlayerNames;
use super::pointing;
use crate::engine::Position;
use crate::engine::coach::ideas::Reason;
use crate::engine::coach::lessons::Caution;
use crate::engine::coach::puzzles::{GRADES, Goal, Puzzle};
use crate::play::course::{PuzzleSet, PuzzleSource};
use crate::store::progress::Progress;

pub const RIGHT: &str = "Right.";
pub const LESSON_DONE: &str = "Lesson done! ";
pub const DOUBTFUL: &str = "Not quite...";
pub const SOLVED: &str = "Solved!";
pub const WRONG: &str = "Not that one.";
pub const OFF_THE_FILE: &str = "The file has another move here.";
pub const OTHER_LINE: &str = "The file has that too, but the lines left to play start otherwise.";
pub const REHEARSAL: &str = "Play the file's moves for your side. It answers for the other.";
pub const NOTHING_TO_REHEARSE: &str = "This side has no moves here to practise.";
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

/// What to do, and so what will end the puzzle.
pub fn puzzle_task(start: &Position, goal: Goal) -> String {
    match goal {
        Goal::Win { moves } => format!("Win the game in {}.", MOVE.spelled(moves)),
        Goal::Gain { pieces, moves } => {
            format!("Win {} in {}.", piece(start).spelled(pieces), MOVE.spelled(moves))
        }
        Goal::Lead { moves: 1 } => "Find the one move that leads to a win.".to_owned(),
        Goal::Lead { moves } => format!("Find the first {} moves of the win.", number(moves)),
        Goal::Improve(_) => "You went along the arrow. Find a better move.".to_owned(),
    }
}

/// "That gives one man to take two.", of the first of so many `plies`.
pub fn point(names: &PlayerNames, reason: &Reason, plies: usize) -> String {
    let subject = if plies > 1 { "Your first move" } else { "That" };
    format!("{subject} {}.", pointing::clause(names, reason))
}

/// For a move that the lesson has warned against.
pub fn caution(caution: Caution, still_wins: bool) -> String {
    let word = match caution {
        Caution::Jump => "It was better not to jump.",
        Caution::Contact => "That was a step into a jump.",
    };
    if still_wins { format!("{word} You can still win.") } else { word.to_owned() }
}

/// For a move that the lesson has warned against, where no other would win.
pub fn exception(caution: Caution) -> &'static str {
    match caution {
        Caution::Jump => "This time the jump was right.",
        Caution::Contact => "A step into a jump, but this time it was the way to win.",
    }
}

pub fn end_of_line(is_last: bool) -> &'static str {
    if is_last { "Well done! That was the last line." } else { "Right to the end. There is more." }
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

/// What Enter does in My progress. `lesson` is the title of the next, if any is left.
pub fn next_step(lesson: Option<&str>, key: &str) -> String {
    match lesson {
        Some(title) => format!("{key} starts your next lesson: {title}."),
        None => format!("Every lesson is done. {key} starts your next puzzle."),
    }
}
