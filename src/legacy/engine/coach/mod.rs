//! Helping a person get better: hints, reviews, puzzles and lessons.

pub mod chances;
pub mod exercise;
pub mod hint;
pub mod lessons;
pub mod puzzles;
pub mod review;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::Game;
use super::ai::{Analysis, Judgement, Limits, Memory, Search, Tuning, analyse};

/// How long to look at one position.
#[derive(Clone, Copy)]
pub enum Effort {
    Time(Duration),
    /// The same on every machine.
    Nodes(u64),
}

/// The full-strength engine, set to score every legal move.
#[derive(Clone, Copy)]
pub struct Analyst<'a> {
    pub effort: Effort,
    pub memory: &'a Memory,
    pub stop: &'a AtomicBool,
}

impl Analyst<'_> {
    pub fn study(&self, game: &Game) -> Analysis {
        self.study_aloud(game, &mut |_| {})
    }

    /// Calls `report` at each depth.
    pub fn study_aloud(&self, game: &Game, report: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut limits = Limits { margin: Limits::EVERY_MOVE, ..Limits::NONE };
        match self.effort {
            // A solve is quick, done once, and worth more than any search: wait for it.
            Effort::Time(_) if super::ai::is_solvable(game.position()) => {}
            Effort::Time(time) => limits.deadline = Instant::now().checked_add(time),
            Effort::Nodes(nodes) => limits.nodes = nodes,
        }
        analyse(
            game,
            &Search { limits, tuning: Tuning::BEST, memory: self.memory, stop: self.stop },
            Judgement::Learned,
            report,
        )
    }
}

/// Studies `game` with a memory of its own, so that the result depends on `nodes` alone.
pub fn study_afresh(game: &Game, nodes: u64) -> Analysis {
    let memory = &Memory::with_kilobytes((nodes / 64).clamp(64, 32 * 1024) as usize);
    Analyst { effort: Effort::Nodes(nodes), memory, stop: &AtomicBool::new(false) }.study(game)
}
