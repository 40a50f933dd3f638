//! The tree, and the cursor's way around it. Moving the cursor changes nothing else.

use std::collections::HashMap;

use super::node::{Node, NodeId, Step};
use super::notes::{Comment, Notes};
use super::tags::Tags;
use crate::engine::board::{Move, Outcome, Side};
use crate::engine::sets::{GameKind, Position};

const ROOT: NodeId = NodeId(0);

/// An ending that the board does not show: by resignation, agreement or time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Declared {
    pub at: NodeId,
    pub outcome: Outcome,
    /// The cursor is past it. Undo and redo treat it as a step of its own.
    pub stands: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// What stands above the tags.
    pub heading: Vec<Comment>,
    pub tags: Tags,
    /// What stands after the end of the moves.
    pub afterword: Vec<Comment>,
    pub(super) nodes: Vec<Node>,
    /// From the root to the cursor.
    pub(super) path: Vec<NodeId>,
    /// How often each position before the cursor has come up, by the ply at which its run of
    /// repeatable moves began. It saves looking back along the path at every move.
    earlier: HashMap<(usize, Position), u32>,
    pub(super) declared: Option<Declared>,
    /// In a game played elsewhere, nobody may have claimed a draw that was due.
    pub(super) draws_need_claiming: bool,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game {
            heading: Vec::new(),
            tags: Tags::default(),
            afterword: Vec::new(),
            nodes: vec![Node::set_up(start)],
            path: vec![ROOT],
            earlier: HashMap::new(),
            declared: None,
            draws_need_claiming: false,
        }
    }

    /// A game played elsewhere, which may go on past a draw.
    pub fn recorded(start: Position) -> Game {
        Game { draws_need_claiming: true, ..Game::new(start) }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    pub(super) fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }

    pub fn root(&self) -> &Node {
        self.node(ROOT)
    }

    pub fn cursor(&self) -> NodeId {
        self.path[self.ply()]
    }

    /// The node at the cursor.
    pub fn current(&self) -> &Node {
        self.node(self.cursor())
    }

    /// The notes at the cursor.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.node_mut(self.cursor()).notes
    }

    pub fn kind(&self) -> GameKind {
        self.start().kind()
    }

    pub fn start(&self) -> &Position {
        &self.root().position
    }

    pub fn position(&self) -> &Position {
        &self.current().position
    }

    pub fn side(&self) -> Side {
        self.position().side()
    }

    /// How many steps the cursor is from the start.
    pub fn ply(&self) -> usize {
        self.path.len() - 1
    }

    /// The node that a step forwards would reach.
    pub fn next(&self) -> Option<&Node> {
        self.chosen_child(self.current())
    }

    pub(super) fn chosen_child(&self, node: &Node) -> Option<&Node> {
        node.children.get(node.chosen).map(|&child| self.node(child))
    }

    /// Sets which of the ways on from the cursor a step forwards takes.
    pub fn choose(&mut self, way: usize) {
        let node = self.node_mut(self.cursor());
        node.chosen = way.min(node.children.len().saturating_sub(1));
    }

    /// One step along the chosen way. False at its end.
    pub fn forward(&mut self) -> bool {
        let node = self.current();
        let Some(&child) = node.children.get(node.chosen) else { return false };
        if self.node(child).quiet > 0 {
            *self.earlier.entry(self.repetition_key(*self.position())).or_default() += 1;
        }
        self.path.push(child);
        self.lift_declared();
        true
    }

    /// One step towards the start. False there.
    pub fn back(&mut self) -> bool {
        if self.ply() == 0 {
            return false;
        }
        let was_repeatable = self.current().quiet > 0;
        self.path.pop();
        if was_repeatable {
            let key = self.repetition_key(*self.position());
            if let Some(count @ 2..) = self.earlier.remove(&key) {
                self.earlier.insert(key, count - 1);
            }
        }
        self.lift_declared();
        true
    }

    /// Goes back, or on along the chosen way, as near to `ply` as the line allows.
    pub fn go_to(&mut self, ply: usize) {
        while self.ply() > ply && self.back() {}
        while self.ply() < ply && self.forward() {}
    }

    pub fn go_to_end(&mut self) {
        while self.forward() {}
    }

    /// Like `back`, but a declared ending is taken back first.
    pub fn undo(&mut self) -> bool {
        self.lift_declared() || self.back()
    }

    /// Like `forward`, but a declared ending is a step too.
    pub fn redo(&mut self) -> bool {
        let cursor = self.cursor();
        match &mut self.declared {
            Some(declared) if declared.at == cursor => {
                let was_lifted = !declared.stands;
                declared.stands = true;
                was_lifted
            }
            _ => self.forward(),
        }
    }

    /// Says whether one stood.
    fn lift_declared(&mut self) -> bool {
        let Some(declared) = &mut self.declared else { return false };
        let stood = declared.stands;
        declared.stands = false;
        stood
    }

    /// The ply of the first move of the innermost variation that the cursor is in.
    pub fn variation_start(&self) -> Option<usize> {
        (1..=self.ply()).rfind(|&ply| self.node(self.path[ply - 1]).chosen != 0)
    }

    fn repetition_key(&self, position: Position) -> (usize, Position) {
        (self.ply() - self.current().quiet as usize, position)
    }

    /// The node after `wanted`, which is played at the cursor or shortly after it.
    pub(super) fn successor(&self, from: &Node, wanted: Move) -> Option<Node> {
        let (position, is_repeatable) = from.position.successor(wanted)?;
        let mut node = Node { step: Step::Move(wanted), ..Node::set_up(position) };
        if is_repeatable {
            node.quiet = from.quiet + 1;
            node.occurrences += self.earlier.get(&self.repetition_key(position)).unwrap_or(&0);
        }
        Some(node)
    }

    /// How the game stands at the cursor.
    pub fn outcome(&self) -> Option<Outcome> {
        let declared = self.declared.filter(|declared| declared.stands);
        declared.map(|declared| declared.outcome).or_else(|| self.outcome_at(self.current()))
    }

    /// What the rules say of `node`.
    pub(super) fn outcome_at(&self, node: &Node) -> Option<Outcome> {
        let draw = || node.position.draw(node.quiet, node.occurrences).map(Outcome::draw);
        node.position.outcome().or_else(|| draw().filter(|_| !self.draws_need_claiming))
    }

    /// Empty once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.outcome().is_some() { Vec::new() } else { self.position().moves() }
    }
}
