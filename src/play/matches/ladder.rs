//! Finds a player's step on the computer's ladder, by halving the levels that are left.

use std::collections::BTreeMap;

use super::score::MatchScore;
use crate::engine::ai::Level;

/// With less than this share against the gentlest level, or the rest of it against the strongest, a
/// player is off the ladder.
const OUTCLASSED: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    Below(Level),
    At(Level),
    Above(Level),
    /// It was level with every step that it met, so the start must decide the games.
    Unclear,
}

#[derive(Default)]
pub struct Ladder {
    pub scores: BTreeMap<Level, MatchScore>,
}

impl Ladder {
    /// The most levels that a player has to meet.
    pub fn most_rounds() -> usize {
        Level::all().count().ilog2() as usize + 1
    }

    /// The strongest level that it has held, and the gentlest above that which it has not.
    fn bounds(&self) -> [Option<Level>; 2] {
        let levels = |has_held: bool| {
            self.scores
                .iter()
                .filter(move |(_, score)| (score.share() >= 0.5) == has_held)
                .map(|(&level, _)| level)
        };
        [levels(true).next_back(), levels(false).next()]
    }

    /// `None` once there is no more to learn.
    pub fn next_level(&self) -> Option<Level> {
        let [held, missed] = self.bounds();
        let is_open = |level: &Level| {
            held.is_none_or(|held| *level > held) && missed.is_none_or(|missed| *level < missed)
        };
        let open: Vec<Level> = Level::all().filter(is_open).collect();
        open.get(open.len().saturating_sub(1) / 2).copied()
    }

    /// Of the two levels that it lies between, the one that it came nearer to. `None` until it is known.
    pub fn placing(&self) -> Option<Placing> {
        if self.next_level().is_some() {
            return None;
        }
        let share = |level| self.scores[&level].share();
        Some(match self.bounds() {
            _ if self.scores.values().all(|score| score.won == score.lost) => Placing::Unclear,
            [None, Some(gentlest)] if share(gentlest) < OUTCLASSED => Placing::Below(gentlest),
            [Some(strongest), None] if share(strongest) > 1.0 - OUTCLASSED => {
                Placing::Above(strongest)
            }
            [Some(held), Some(missed)] if share(held) + share(missed) > 1.0 => Placing::At(missed),
            [held, missed] => Placing::At(held.or(missed)?),
        })
    }
}
