//! Making a game grow. Here only `take_back` removes a move or a note that a person could have seen.

use super::node::{Node, NodeId, Step};
use super::notes::Notes;
use super::result::GameResult;
use super::tree::{Declared, Game};
use crate::engine::board::{Move, Outcome};
use crate::engine::notation::Refusal;
use crate::engine::sets::Position;

impl Game {
    /// Plays a move of the game itself, so that it continues the line. Whatever did so before
    /// becomes a variation. A refusal changes nothing.
    pub fn play(&mut self, wanted: Move) -> Result<(), Refusal> {
        if let Some(twin) = self.current().cut_off {
            self.way_of(wanted)?;
            self.rejoin_line(twin);
        }
        let way = match self.way_of(wanted)? {
            Way::Known(way) => way,
            Way::New(node) => self.attach(node),
        };
        self.node_mut(self.cursor()).children[..=way].rotate_right(1);
        self.declared = None;
        self.enter(0);
        Ok(())
    }

    /// Plays a move to see where it leads. A new one is a variation, even at the end of a game's
    /// record, so the record still says what was played.
    pub fn explore(&mut self, wanted: Move) -> Result<(), Refusal> {
        if self.is_at_end_of_record() {
            self.way_of(wanted)?;
            self.repeat_last_step();
        }
        let way = match self.way_of(wanted)? {
            Way::Known(way) => way,
            Way::New(node) => self.attach(node),
        };
        self.enter(way);
        Ok(())
    }

    /// Adds a move as a new way on, even if there is one like it, and steps onto it.
    pub fn branch(&mut self, wanted: Move) -> Result<(), Refusal> {
        let node = self.legal_successor(wanted)?;
        let way = self.attach(node);
        self.enter(way);
        Ok(())
    }

    /// Like `branch`, to any position.
    pub fn set_up(&mut self, position: Position) {
        let way = self.attach(Node::set_up(position));
        self.enter(way);
    }

    /// This game followed by the moves in `text`, which spaces separate.
    pub fn with_written_moves(mut self, text: &str) -> Result<Game, Refusal> {
        for written in text.split_whitespace() {
            self.play(self.position().read_move(written)?)?;
        }
        Ok(self)
    }

    /// Lets `write` add alternatives to the step at the cursor, which must not be at the start, and
    /// then comes back. If `write` fails, what it added is gone.
    pub fn add_variation<E>(
        &mut self,
        write: impl FnOnce(&mut Game) -> Result<(), E>,
    ) -> Result<(), E> {
        self.back();
        let fork = self.ply();
        let way_back = self.current().chosen;
        let known_nodes = self.nodes.len();
        let written = write(self);
        self.go_to(fork);
        if written.is_err() {
            self.nodes.truncate(known_nodes);
            self.node_mut(self.cursor()).children.retain(|child| child.0 < known_nodes);
        }
        self.enter(way_back);
        written
    }

    /// Ends the game by resignation, agreement or time, unless it is over already.
    pub fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.end_line_here();
            self.declared = Some(Declared { at: self.cursor(), outcome, stands: true });
        }
    }

    /// Like `undo`, but what is undone is gone, with its variations. This is for programs, which try moves by the million.
    pub fn take_back(&mut self) -> bool {
        if self.declared.take().is_some_and(|declared| declared.stands) {
            return true;
        }
        let undone = self.cursor();
        if !self.back() {
            return false;
        }
        let parent = self.node_mut(self.cursor());
        parent.children.clear();
        parent.chosen = 0;
        if undone.0 + 1 == self.nodes.len() {
            self.nodes.pop();
        }
        true
    }

    /// Makes what follows the cursor a variation. The start has no step to hang one on.
    pub fn end_line_here(&mut self) {
        if self.ply() == 0 || self.current().children.is_empty() {
            return;
        }
        let notes = std::mem::take(self.notes_mut());
        let twin = Node { notes, cut_off: Some(self.cursor()), ..self.current().twin() };
        self.back();
        let way = self.current().chosen;
        let last = self.attach(twin);
        self.node_mut(self.cursor()).children[way..=last].rotate_right(1);
        self.enter(way);
    }

    /// Takes back `end_line_here`, unless something has been written on `twin` since.
    fn rejoin_line(&mut self, twin: NodeId) {
        let here = self.cursor();
        self.node_mut(here).cut_off = None;
        if self.node(twin).notes != Notes::default() {
            return;
        }
        let ways_on = std::mem::take(&mut self.node_mut(twin).children);
        self.node_mut(here).children.extend(ways_on);
        self.back();
        let ways = &mut self.node_mut(self.cursor()).children;
        ways.retain(|&way| way != twin);
        let way_back = ways.iter().take_while(|&&way| way != here).count();
        self.enter(way_back);
    }

    /// The same game to look through. Its result is only a tag, so any position can be played from.
    pub fn into_record(mut self) -> Game {
        let result = self.result();
        self.tags.fill(GameResult::TAG, result.notation());
        self.declared = None;
        self
    }

    /// The same game to play on from the cursor: that becomes the main line, and draws come by
    /// themselves. If one is overdue, the position is set up afresh.
    pub fn into_play(mut self) -> Game {
        self.declared = None;
        self.referee();
        if self.outcome().is_some() && self.position().outcome().is_none() {
            self.set_up(*self.position());
        }
        for ply in 0..self.ply() {
            let node = self.node_mut(self.path[ply]);
            node.children[..=node.chosen].rotate_right(1);
        }
        for node in &mut self.nodes {
            node.chosen = 0;
        }
        self
    }

    /// From now on, draws come by themselves.
    pub fn referee(&mut self) {
        self.draws_need_claiming = false;
    }

    /// A new game with the steps up to `ply`, and nothing written on them.
    pub fn first_plies(&self, ply: usize) -> Game {
        let mut game = Game::new(*self.start());
        for node in self.line().skip(1).take(ply) {
            let way = game.attach(node.twin());
            game.enter(way);
        }
        game
    }

    fn legal_successor(&self, wanted: Move) -> Result<Node, Refusal> {
        self.successor(self.current(), wanted)
            .ok_or_else(|| self.position().refusal(wanted.squares()))
    }

    fn way_of(&self, wanted: Move) -> Result<Way, Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::GameOver);
        }
        let ways = &self.current().children;
        match ways.iter().position(|&child| self.node(child).step == Step::Move(wanted)) {
            Some(way) => Ok(Way::Known(way)),
            None => self.legal_successor(wanted).map(Way::New),
        }
    }

    fn is_at_end_of_record(&self) -> bool {
        self.current().children.is_empty()
            && self.ply() > 0
            && self.tags.get(GameResult::TAG).is_some()
            && self.variation_start().is_none()
    }

    /// A variation can only replace a step, so one that goes on from a line's end repeats its last.
    fn repeat_last_step(&mut self) {
        let twin = self.current().twin();
        self.back();
        let mut ways = self.current().children.iter().skip(1);
        let known = ways.position(|&way| self.node(way).is_twin_of(&twin));
        let way = known.map_or_else(|| self.attach(twin), |place| place + 1);
        self.enter(way);
    }

    /// Makes `node` the last way on from the cursor, and returns its place among them.
    fn attach(&mut self, node: Node) -> usize {
        let id = NodeId(self.nodes.len());
        self.nodes.push(node);
        let ways = &mut self.node_mut(self.cursor()).children;
        ways.push(id);
        ways.len() - 1
    }

    fn enter(&mut self, way: usize) {
        self.choose(way);
        self.forward();
    }
}

/// Where a move leads from the cursor.
enum Way {
    /// With its place among the ways on.
    Known(usize),
    New(Node),
}
