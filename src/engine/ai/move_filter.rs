//! A game as it looks to someone who misses what is hard to see. The one search runs on it.

use crate::engine::board::{DrawRules, Move, Rules, Side, mix};
use crate::engine::search::{Evaluate, Score, Searchable, Value};
use crate::engine::sets::{Handicap, RuleSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveFilter<P> {
    position: P,
    /// Plies past the position that is on the board. Up to that position, every move is seen.
    distance: i32,
    oversight: u8,
    care: u8,
    /// Settles which of the hard moves are missed.
    seed: u64,
}

impl<P: RuleSet> MoveFilter<P> {
    /// `position` came up `plies_ago`, and the moves since are to be replayed on it.
    pub fn new(position: P, plies_ago: usize, handicap: Handicap, seed: u64) -> MoveFilter<P> {
        MoveFilter {
            position,
            distance: -(plies_ago as i32),
            oversight: handicap.oversight,
            care: handicap.care,
            seed,
        }
    }

    fn sees_everything(&self) -> bool {
        self.oversight == 0 || self.distance <= 0
    }

    /// The percentage chance of overlooking `legal`.
    fn chance_of_missing(&self, legal: P::Move) -> u8 {
        let position = &self.position;
        let when_careless = (u32::from(self.oversight) * (100 - u32::from(self.care)) / 100) as u8;
        match P::captures(legal) {
            0 if position.after(legal).can_capture() => self.oversight,
            0 => 0,
            1 if !position.goes_backwards(legal) => when_careless / 2,
            _ if self.distance == 1 => when_careless,
            _ => self.oversight,
        }
    }

    /// Goes by a hash of the move, so a move that is missed in one line is missed in all.
    fn notices(&self, legal: P::Move) -> bool {
        let roll = mix(self.seed ^ self.position.history_index(legal) as u64) % 100;
        roll >= self.oversight.into() || roll >= self.chance_of_missing(legal).into()
    }
}

impl<P: RuleSet> Rules for MoveFilter<P> {
    /// `None` is a null move, which stands in when every real move has been overlooked.
    type Move = Option<P::Move>;

    const DRAWS: DrawRules = P::DRAWS;

    fn side(&self) -> Side {
        self.position.side()
    }

    fn with_side(&self, side: Side) -> Self {
        MoveFilter { position: self.position.with_side(side), ..*self }
    }

    fn each_move(&self, mut visit: impl FnMut(Self::Move)) {
        let mut has_noticed = false;
        self.position.each_move(|legal| {
            if self.sees_everything() || self.notices(legal) {
                has_noticed = true;
                visit(Some(legal));
            }
        });
        if !has_noticed && self.can_move() {
            visit(None);
        }
    }

    fn can_move(&self) -> bool {
        self.position.can_move()
    }

    fn after(&self, filtered: Self::Move) -> Self {
        let position = filtered.map_or_else(
            || self.position.with_side(!self.side()),
            |legal| self.position.after(legal),
        );
        MoveFilter { position, distance: self.distance + 1, ..*self }
    }

    fn is_repeatable(&self, filtered: Self::Move) -> bool {
        filtered.is_some_and(|legal| self.position.is_repeatable(legal))
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    /// A null move has no path, so only the first move of a line can be trusted.
    fn path(&self, filtered: Self::Move) -> Move {
        self.position.path(filtered.unwrap_or_else(|| self.position.moves()[0]))
    }
}

impl<P: RuleSet> Searchable for MoveFilter<P> {
    type EvalData = P::EvalData;

    const CAPTURES_ARE_FORCED: bool = P::CAPTURES_ARE_FORCED;

    fn captures(filtered: Self::Move) -> u32 {
        filtered.map_or(0, P::captures)
    }

    fn can_capture(&self) -> bool {
        let is_capture = |filtered| Self::captures(filtered) > 0;
        self.position.can_capture()
            && (self.sees_everything() || self.moves().into_iter().any(is_capture))
    }

    fn history_index(&self, filtered: Self::Move) -> usize {
        filtered.map_or(0, |legal| self.position.history_index(legal))
    }

    fn exact_value(&self, _: &P::EvalData) -> Option<Value> {
        None
    }
}

/// An evaluation of the position inside a `MoveFilter`.
#[derive(Clone)]
pub struct FilteredEval<E>(pub E);

impl<P, E: Evaluate<P>> Evaluate<MoveFilter<P>> for FilteredEval<E> {
    fn evaluate(&mut self, filtered: &MoveFilter<P>) -> Score {
        self.0.evaluate(&filtered.position)
    }
}
