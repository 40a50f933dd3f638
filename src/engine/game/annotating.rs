//! What a person does to a game in studying it. A node keeps its id through all of this.

use super::node::NodeId;
use super::notes::{Comment, Glyph, Notes};
use super::tree::Game;

impl Game {
    /// Goes to any node by the way that leads there. False, with the cursor at the start, if it is
    /// no longer in the tree.
    pub fn go_to_node(&mut self, wanted: NodeId) -> bool {
        while self.back_to_main_way() {}
        let Some(ways) = self.ways_to(wanted) else { return false };
        for way in ways {
            self.choose(way);
            self.forward();
        }
        true
    }

    /// Like `back`, but a step forwards then continues the line, and not the variation.
    pub fn back_to_main_way(&mut self) -> bool {
        self.choose(0);
        let has_moved = self.back();
        self.choose(0);
        has_moved
    }

    /// Goes to this ply of the main line, or as near as it has.
    pub fn go_to_main(&mut self, ply: usize) {
        while self.back_to_main_way() {}
        while self.ply() < ply && self.forward() {
            self.choose(0);
        }
    }

    /// Without recursion, since a line may be thousands of moves long.
    fn ways_to(&self, wanted: NodeId) -> Option<Vec<usize>> {
        let mut ways = Vec::new();
        let mut waiting = vec![(self.path[0], 0, None)];
        while let Some((id, depth, way)) = waiting.pop() {
            ways.truncate(depth);
            ways.extend(way);
            if id == wanted {
                return Some(ways);
            }
            let children = self.node(id).children.iter().enumerate();
            waiting.extend(children.map(|(way, &child)| (child, ways.len(), Some(way))));
        }
        None
    }

    /// The innermost variation that the cursor is in changes places with the line that it left.
    pub fn promote_variation(&mut self) {
        if let Some(ply) = self.variation_start() {
            let fork = self.node_mut(self.path[ply - 1]);
            fork.children[..=fork.chosen].rotate_right(1);
            fork.chosen = 0;
        }
    }

    /// Removes the step at the cursor and all that follows from it.
    pub fn delete_from_here(&mut self) {
        let doomed = self.cursor();
        if !self.back_to_main_way() {
            return;
        }
        self.node_mut(self.cursor()).children.retain(|&child| child != doomed);
        for node in &mut self.nodes {
            node.cut_off.take_if(|twin| *twin == doomed);
        }
        if let Some(original) = self.original_of_idle_twin() {
            self.delete_from_here();
            self.go_to_node(original);
        }
    }

    /// The step that the one at the cursor repeats, if nothing hangs on the repeat any more.
    fn original_of_idle_twin(&self) -> Option<NodeId> {
        let here = self.current();
        let original = self.node_at(self.ply().checked_sub(1)?).children[0];
        let is_idle = here.children.is_empty() && here.notes == Notes::default();
        (is_idle && original != self.cursor() && self.node(original).is_twin_of(here))
            .then_some(original)
    }

    /// Takes over all that is written in `studied`, a copy of this game in which the steps up to
    /// our cursor are still the main line.
    pub fn adopt_writing(&mut self, studied: &Game) {
        self.heading.clone_from(&studied.heading);
        self.tags.clone_from(&studied.tags);
        self.afterword.clone_from(&studied.afterword);
        self.nodes.clone_from(&studied.nodes);
        for node in &mut self.nodes {
            node.chosen = 0;
        }
    }
}

impl Notes {
    /// The last comment here that a person wrote, on one line.
    pub fn own_text(&self) -> String {
        let own = self.comments().filter(|comment| !comment.is_signed()).last();
        own.iter().flat_map(|comment| comment.text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    /// Replaces that comment, and no other. No text removes it.
    pub fn set_own_text(&mut self, text: &str) {
        let comment = Some(text.trim()).filter(|text| !text.is_empty()).map(Comment::inline);
        for comments in [&mut self.after, &mut self.before] {
            if let Some(place) = comments.iter().rposition(|comment| !comment.is_signed()) {
                comments.splice(place..=place, comment);
                return;
            }
        }
        self.after.extend(comment);
    }

    /// Goes through the signs in turn, and then to none. Other glyphs stay.
    pub fn cycle_sign(&mut self) {
        let is_cycled = |glyph: &Glyph| glyph.as_number().is_some();
        let now = self.glyphs.iter().find(|glyph| is_cycled(glyph)).and_then(Glyph::sign);
        let place = Glyph::SIGNS.iter().position(|&sign| Some(sign) == now);
        let next = Glyph::SIGNS.get(place.map_or(0, |place| place + 1));
        self.glyphs.retain(|glyph| !is_cycled(glyph));
        self.glyphs.splice(0..0, next.map(|&sign| Glyph(sign.to_owned())));
    }
}
