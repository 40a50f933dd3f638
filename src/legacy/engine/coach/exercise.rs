//! A position to solve against the program's defence: a puzzle, or a step of a lesson.

use crate::legacy::engine::ai::Value;
use crate::legacy::engine::{Game, Move, Position};

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Play these moves. The learner's and the replies alternate.
    Line(Vec<Move>),
    /// Make any legal move.
    AnyMove,
    /// Win against the best defence, from a position that the solver or the tables know.
    Win,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub start: Position,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// The last move fails.
    Wrong,
    /// The last move is right, and this is the defence.
    Reply(Move),
    Solved,
}

/// Exact values need no search, so this only has to be enough to reach them.
const EXACT_NODES: u64 = 20_000;

impl Exercise {
    /// Judges `attempt`, a game from `start` in which the learner has just moved.
    pub fn progress(&self, attempt: &Game) -> Progress {
        match &self.task {
            Task::AnyMove => Progress::Solved,
            Task::Line(line) if !line.starts_with(attempt.played()) => Progress::Wrong,
            Task::Line(line) => {
                line.get(attempt.ply()).map_or(Progress::Solved, |&reply| Progress::Reply(reply))
            }
            Task::Win => {
                match (attempt.outcome(), super::study_afresh(attempt, EXACT_NODES).best()) {
                    (Some(outcome), _) if outcome.winner == Some(self.start.side()) => {
                        Progress::Solved
                    }
                    (_, Some(defence)) if matches!(defence.value, Value::Loss(_)) => {
                        Progress::Reply(defence.first())
                    }
                    _ => Progress::Wrong,
                }
            }
        }
    }

    /// Whether `attempt`, after a reply, has come to the end of the task.
    pub fn is_complete(&self, attempt: &Game) -> bool {
        matches!(&self.task, Task::Line(line) if line == attempt.played())
    }

    /// A right move for the learner, who is to move in `attempt`.
    pub fn solution(&self, attempt: &Game) -> Option<Move> {
        match &self.task {
            Task::Line(line) => line.get(attempt.ply()).copied(),
            _ => super::study_afresh(attempt, EXACT_NODES).best().map(|line| line.first()),
        }
    }
}
