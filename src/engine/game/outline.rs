//! A game's tree as rows: the main line in pairs, and each variation under the move that it replaces.

use super::node::NodeId;
use super::tree::Game;
use crate::engine::board::Side;

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineRow {
    /// How many variations deep it is. The main line has 0.
    pub depth: usize,
    /// Of its first step, counting the first player's first move as 0, even where a game lacks it.
    pub slot: usize,
    pub steps: Vec<NodeId>,
    /// Its variation has no more rows, and is the last at its fork.
    pub is_last: bool,
    /// It starts by repeating a line's last step, which is how a variation goes on from there.
    pub is_sequel: bool,
}

impl Game {
    pub fn outline(&self) -> Vec<OutlineRow> {
        let mut rows = Vec::new();
        let slot = usize::from(self.start().side() == Side::Second);
        self.outline_line(&self.root().children, 0, slot, &mut rows);
        rows
    }

    /// The line that the first of `ways` leads, with the rest as its variations.
    fn outline_line(&self, ways: &[NodeId], depth: usize, slot: usize, rows: &mut Vec<OutlineRow>) {
        let mut ways = ways;
        let mut is_row_open = false;
        for slot in slot.. {
            let Some((&step, others)) = ways.split_first() else { break };
            match rows.last_mut().filter(|_| is_row_open) {
                Some(row) => row.steps.push(step),
                None => rows.push(OutlineRow {
                    depth,
                    slot,
                    steps: vec![step],
                    is_last: false,
                    is_sequel: false,
                }),
            }
            is_row_open = others.is_empty() && (depth > 0 || slot.is_multiple_of(2));
            for other in others {
                let first_row = rows.len();
                self.outline_line(std::slice::from_ref(other), depth + 1, slot, rows);
                let last = self.node(step);
                rows[first_row].is_sequel =
                    last.children.is_empty() && self.node(*other).is_twin_of(last);
            }
            if !others.is_empty()
                && let Some(row) = rows.iter_mut().rfind(|row| row.depth == depth + 1)
            {
                row.is_last = true;
            }
            ways = &self.node(step).children;
        }
    }
}
