//! Practising a game, or a tree of openings: one side's moves are asked for, and the file's answer.

use super::exercise::{Exercise, Task};
use crate::engine::board::{Move, Side};
use crate::engine::game::{Game, Node};
use crate::engine::sets::Position;

#[derive(Clone, Debug)]
pub struct Rehearsal {
    start: Position,
    learner: Side,
    /// The lines from `start` that are still to be played.
    lines: Vec<Vec<Move>>,
    /// Those that have been played, and those in which the learner could have chosen otherwise.
    done: Vec<Vec<Move>>,
    /// How many lines have been played.
    pub played: usize,
}

/// The moves on from `node`. A move that is marked as a fault is not asked of the learner, if the
/// file gives another.
fn ways_on<'a>(game: &'a Game, node: &'a Node, learner: Side) -> Vec<(Move, &'a Node)> {
    let children = node.children.iter().map(|&child| game.node(child));
    let mut ways: Vec<_> = children.filter_map(|child| Some((child.played()?, child))).collect();
    let is_sound = |(_, child): &(Move, &Node)| !child.notes.is_marked_as_fault();
    if node.position.side() == learner && ways.iter().any(is_sound) {
        ways.retain(is_sound);
    }
    ways
}

impl Rehearsal {
    /// The lines on from the cursor. `None` if the learner has no move in any.
    pub fn new(game: &Game, learner: Side) -> Option<Rehearsal> {
        let start = *game.position();
        let mut lines = Vec::new();
        let mut line = Vec::new();
        let mut waiting = vec![(0, None, game.current())];
        while let Some((before, played, node)) = waiting.pop() {
            line.truncate(before);
            line.extend(played);
            let ways = ways_on(game, node, learner);
            if ways.is_empty() && line.len() > usize::from(start.side() != learner) {
                lines.push(line.clone());
            }
            waiting.extend(ways.into_iter().rev().map(|(way, next)| (line.len(), Some(way), next)));
        }
        (!lines.is_empty()).then_some(Rehearsal {
            start,
            learner,
            lines,
            done: Vec::new(),
            played: 0,
        })
    }

    pub fn exercise(&self) -> Exercise {
        let task = Task::Tree { lines: self.lines.clone(), learner: self.learner };
        Exercise { start: self.start, task }
    }

    /// The rehearsal once `attempt` has been played, or `None` if that leaves no line. A line is
    /// left to play only if the other side parts from `attempt` in it.
    pub fn after(mut self, attempt: &[Move]) -> Option<Rehearsal> {
        let learners_parity = usize::from(self.start.side() != self.learner);
        let is_left = |line: &Vec<Move>| {
            let parting = line.iter().zip(attempt).position(|(own, other)| own != other);
            parting.is_some_and(|ply| ply % 2 != learners_parity)
        };
        self.done.extend(self.lines.extract_if(.., |line| !is_left(line)));
        self.played += 1;
        (!self.lines.is_empty()).then_some(self)
    }

    /// Whether the file has these moves, though they lead to no line that is left.
    pub fn has_done(&self, attempt: &[Move]) -> bool {
        self.done.iter().any(|line| line.starts_with(attempt))
    }

    /// The line that the other side is following.
    pub fn line(&self) -> &[Move] {
        &self.lines[0]
    }
}
