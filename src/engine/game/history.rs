//! A game's lines, read as lists.

use super::node::{Node, NodeId};
use super::result::GameResult;
use super::tree::Game;
use crate::engine::board::{Move, Outcome};
use crate::engine::sets::Position;

/// A move, and the position that it was played in.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    pub before: &'a Position,
    pub played: Move,
}

impl Game {
    /// The node so many steps from the start, which must not be past the cursor.
    pub fn node_at(&self, ply: usize) -> &Node {
        self.node(self.path[ply])
    }

    /// The move that led to `ply`, unless a set-up did.
    fn turn_to(&self, ply: usize) -> Option<Turn<'_>> {
        let played = self.node_at(ply).played()?;
        Some(Turn { before: &self.node_at(ply - 1).position, played })
    }

    pub fn last_turn(&self) -> Option<Turn<'_>> {
        self.turn_to(self.ply())
    }

    /// Every move up to the cursor.
    pub fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        (1..=self.ply()).filter_map(|ply| self.turn_to(ply))
    }

    pub fn played(&self) -> Vec<Move> {
        self.turns().map(|turn| turn.played).collect()
    }

    /// Up to `most` of the moves before the cursor, as far back as the last set-up, and the
    /// position that they start from.
    pub fn recent(&self, most: usize) -> (&Position, Vec<Move>) {
        let backwards = (0..=self.ply()).rev().take(most);
        let mut moves: Vec<Move> = backwards.map_while(|ply| self.node_at(ply).played()).collect();
        moves.reverse();
        (&self.node_at(self.ply() - moves.len()).position, moves)
    }

    /// The line that the cursor is on, from the start itself to the line's end.
    pub fn line(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self.root()), |node| self.chosen_child(node))
    }

    /// `first`, and the line that it leads.
    pub fn line_from<'a>(&'a self, first: &'a Node) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(Some(first), |node| Some(self.node(*node.children.first()?)))
    }

    /// The moves of the main line.
    pub fn main_moves(&self) -> impl Iterator<Item = Move> {
        self.line_from(self.root()).filter_map(Node::played)
    }

    /// The nodes of the main line, after its start.
    pub fn main_steps(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(self.root()).filter_map(|node| node.children.first().copied())
    }

    /// The ply of the cursor; or, in a variation, that of the main line's move which it replaces.
    pub fn main_ply(&self) -> usize {
        (1..=self.ply()).find(|&ply| self.node_at(ply - 1).chosen != 0).unwrap_or(self.ply())
    }

    /// The last node of the main line.
    pub fn main_end(&self) -> &Node {
        self.line_from(self.root()).last().unwrap_or(self.root())
    }

    /// What its tag says, or else how the main line ends.
    pub fn result(&self) -> GameResult {
        if let Some(written) = self.tags.get(GameResult::TAG) {
            return GameResult::read(written).unwrap_or(GameResult::Open);
        }
        let declared = self.declared.map(|declared| declared.outcome);
        GameResult::of(declared.or_else(|| self.outcome_at(self.main_end())))
    }

    /// How the game would stand after `moves`, which must be legal and too few to go in a circle.
    pub fn outcome_after(&self, moves: &[Move]) -> Option<Outcome> {
        let mut node = self.current().twin();
        for &legal in moves {
            node = self.successor(&node, legal)?;
        }
        self.outcome_at(&node)
    }
}
