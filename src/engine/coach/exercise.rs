//! Positions to solve against the program's defence.

use super::analyst::analyse_with_empty_tt;
use crate::engine::ai::Engine;
use crate::engine::board::{Move, Side};
use crate::engine::game::Game;
use crate::engine::notation::Refusal;
use crate::engine::sets::Position;

/// A `Task::Win` has exact values, so a search only has to be long enough to reach them.
const EXACT_NODES: u64 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Play these moves. The learner's and the replies alternate.
    Line(Vec<Move>),
    /// Play the learner's side of any of these lines. The replies follow the first that fits.
    Tree { lines: Vec<Vec<Move>>, learner: Side },
    /// Make one of these moves, of which the first is the best.
    OneOf(Vec<Move>),
    /// Make any legal move.
    AnyMove,
    /// Win against the best defence, from a position that has an exact value.
    Win,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub start: Position,
    pub task: Task,
}

/// What an exercise makes of the learner's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Wrong,
    /// The move is right, and this is the defence.
    Reply(Move),
    Solved,
}

impl Exercise {
    /// The exercise of playing the moves in `line`, which spaces separate.
    pub fn of_line(start: Position, line: &str) -> Result<Exercise, Refusal> {
        let moves = Game::new(start).with_written_moves(line)?.played();
        Ok(Exercise { start, task: Task::Line(moves) })
    }

    /// A fresh attempt, with the learner to move.
    pub fn attempt(&self) -> Game {
        let Task::Tree { lines, learner } = &self.task else { return Game::new(self.start) };
        // A file's game may run on past a draw that nobody claimed.
        let mut attempt = Game::recorded(self.start);
        if self.start.side() != *learner {
            attempt.play(lines[0][0]).expect("a game holds only legal moves");
        }
        attempt
    }

    /// The rest of the line that `attempt` is following, in a task that has lines.
    pub fn rest_of_line(&self, attempt: &Game) -> Option<&[Move]> {
        let lines = match &self.task {
            Task::Line(line) => std::slice::from_ref(line),
            Task::Tree { lines, .. } => lines,
            _ => return None,
        };
        let played = attempt.played();
        lines.iter().find_map(|line| line.strip_prefix(&played[..]))
    }

    /// Judges `attempt`, a game from `start` in which the learner has just moved.
    pub fn answer(&self, attempt: &Game, engine: &Engine) -> Answer {
        match &self.task {
            Task::AnyMove => Answer::Solved,
            Task::OneOf(sound) if attempt.played().iter().all(|tried| sound.contains(tried)) => {
                Answer::Solved
            }
            Task::OneOf(_) => Answer::Wrong,
            Task::Line(_) | Task::Tree { .. } => match self.rest_of_line(attempt) {
                None => Answer::Wrong,
                Some([]) => Answer::Solved,
                Some(&[reply, ..]) => Answer::Reply(reply),
            },
            Task::Win => {
                let winner = attempt.outcome().and_then(|outcome| outcome.winner);
                if winner == Some(self.start.side()) {
                    return Answer::Solved;
                }
                match analyse_with_empty_tt(attempt, EXACT_NODES, engine).best() {
                    Some(defence) if defence.value.is_lost() => Answer::Reply(defence.first()),
                    _ => Answer::Wrong,
                }
            }
        }
    }

    /// Whether `attempt`, after a reply, has come to the end of the task.
    pub fn is_complete(&self, attempt: &Game) -> bool {
        self.rest_of_line(attempt).is_some_and(<[Move]>::is_empty)
    }

    /// A right move for the learner, who is to move in `attempt`.
    pub fn solution(&self, attempt: &Game, engine: &Engine) -> Option<Move> {
        match &self.task {
            Task::Line(_) | Task::Tree { .. } => self.rest_of_line(attempt)?.first().copied(),
            Task::OneOf(sound) => sound.first().copied(),
            Task::AnyMove | Task::Win => {
                analyse_with_empty_tt(attempt, EXACT_NODES, engine).best().map(|line| line.first())
            }
        }
    }
}
