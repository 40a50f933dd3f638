//! The puzzles, and which grade to offer next.

use super::exercise::{Exercise, Task};
use super::ideas::{self, Claim, Motif, Reason};
use super::review::Judged;
use crate::engine::board::Move;
use crate::engine::search::{Line, MAX_ESTIMATE, Value};
use crate::engine::sets::{GameKind, Position};

pub const GRADES: u8 = 5;
const SOLVED_TO_RISE: usize = 3;
const MISSED_TO_FALL: usize = 2;
/// The prefix of the id of a puzzle from one's own game.
const OWN: &str = "own";

/// One a line, with tabs between: the game, the grade, the position, the solution, and the line
/// that follows that as far as its point, with how many plies the win takes if that is known.
const PUZZLES: &str = include_str!("../../../assets/puzzles.tsv");

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The puzzle's key in the progress file, which stays the same when the set is mined again.
    pub id: String,
    /// From 1 to `GRADES`. One from the solver's own game has 0.
    pub grade: u8,
    pub exercise: Exercise,
    /// The solution, and what follows it as far as its point.
    pub line: Line,
    pub motif: Option<Motif>,
    /// The move that was played, in a puzzle from the solver's own game.
    pub blunder: Option<Move>,
}

/// What ends a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The game is won, in so many moves.
    Win { moves: usize },
    /// So many pieces are won, in so many moves.
    Gain { pieces: usize, moves: usize },
    /// The first so many moves of a win are found.
    Lead { moves: usize },
    /// Any move that is better than this blunder.
    Improve(Move),
}

impl Puzzle {
    fn new(id: String, grade: u8, exercise: Exercise, moves: Vec<Move>, value: Value) -> Puzzle {
        let motif = ideas::motif(&exercise.start, &moves, value);
        let line = Line { moves, value, losing_replies: 0 };
        Puzzle { id, grade, exercise, line, motif, blunder: None }
    }

    /// Why the solution works. This takes a search of a few milliseconds, as `goal` does.
    pub fn reason(&self) -> Option<Reason> {
        ideas::find(&self.exercise.start, &self.line.moves, self.line.value)
    }

    pub fn goal(&self) -> Goal {
        let Exercise { start, task: Task::Line(solution) } = &self.exercise else {
            return Goal::Improve(self.blunder.unwrap_or(self.line.first()));
        };
        let moves = solution.len().div_ceil(2);
        let end = solution.iter().try_fold(*start, |position, &played| position.after(played));
        let gain = solution.iter().rev().fold(0, |later, played| played.captures() as i32 - later);
        let is_gain =
            || start.home(start.side()).is_none() && Claim::Nets(gain).holds(start, solution[0]);
        if end.is_some_and(|end| end.outcome().is_some()) {
            Goal::Win { moves }
        } else if gain > 0 && is_gain() {
            Goal::Gain { pieces: gain as usize, moves }
        } else {
            Goal::Lead { moves }
        }
    }

    /// The game of the puzzle with this id, if it is one of the set.
    pub fn kind_of(id: &str) -> Option<GameKind> {
        id.split_once('/')?.0.parse().ok()
    }

    /// The id of a puzzle that asks for a better move than `judged`. The id encodes the whole
    /// puzzle.
    pub fn id_of_blunder(judged: &Judged) -> String {
        let Judged { before, played, .. } = judged;
        format!(
            "{OWN}/{}/{before}/{}/{}/{}",
            before.kind(),
            played.first(),
            Move::list(&judged.sound_moves()),
            Move::list(judged.better_line())
        )
    }

    pub fn from_own_game(id: &str) -> Option<Puzzle> {
        let [OWN, kind, position, blunder, sound, line] = id.split('/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let start = Position::parse(kind.parse().ok()?, position).ok()?;
        let sound: Vec<Move> = sound
            .split_whitespace()
            .map(|text| start.read_move(text).ok())
            .collect::<Option<_>>()?;
        let Task::Line(line) = Exercise::of_line(start, line).ok()?.task else { return None };
        let task = Task::OneOf(Some(sound).filter(|sound| !sound.is_empty())?);
        let line = Some(line).filter(|line| !line.is_empty())?;
        Some(Puzzle {
            blunder: Some(start.read_move(blunder).ok()?),
            ..Puzzle::new(
                id.to_owned(),
                0,
                Exercise { start, task },
                line,
                Value::Estimate(MAX_ESTIMATE),
            )
        })
    }

    pub fn read(line: &str) -> Option<Puzzle> {
        let [kind, grade, position, solution, sequel, plies] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let start = Position::parse(kind.parse().ok()?, position).ok()?;
        let Task::Line(whole) =
            Exercise::of_line(start, &format!("{solution} {sequel}")).ok()?.task
        else {
            return None;
        };
        Some(Puzzle::new(
            format!("{}/{start}", start.kind()),
            grade.parse().ok()?,
            Exercise::of_line(start, solution).ok()?,
            whole,
            plies.parse().map_or(Value::Estimate(MAX_ESTIMATE), Value::Win),
        ))
    }
}

pub fn puzzles(kind: GameKind) -> Vec<Puzzle> {
    let own = PUZZLES.lines().filter(|line| line.split('\t').next() == Some(kind.profile().name));
    own.map(|line| Puzzle::read(line).expect("the embedded puzzles are legal")).collect()
}

/// The grade to offer after these first tries, oldest first, each a grade and whether it was
/// solved.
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
