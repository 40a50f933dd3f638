//! Play where the tables know who wins, but not how soon.
//!
//! To a search that asked them, every winning move would look the same. So it goes by its
//! evaluation instead, and the tables only bar the moves that it must not play, and name the result.

use std::cmp::Reverse;

use super::proof::allowing_for_history;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Fate, Line, MAX_ESTIMATE, Root, Score, Value};
use crate::engine::sets::RuleSet;

/// For so many quiet plies the search may win in its own way. After that, only the quickest way to
/// a capture or a man's move will do, though that may be to give a spare piece away.
const PATIENCE: u32 = 24;

/// What comes of a move, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Loss,
    /// The count of quiet plies may run out first, and nobody has worked out whether it will.
    LikelyLoss,
    /// With best play it runs out.
    SlowLoss,
    Draw,
    SlowWin,
    LikelyWin,
    /// It keeps the win, but gets no nearer to it.
    IdleWin,
    Win,
}

impl Prospect {
    fn value(self, estimate: Score) -> Value {
        match self {
            Prospect::Loss => Value::EventualLoss((-estimate).max(0)),
            Prospect::LikelyLoss => Value::Estimate(-MAX_ESTIMATE),
            Prospect::SlowLoss | Prospect::SlowWin => Value::Estimate(0),
            Prospect::Draw => Value::Draw,
            Prospect::LikelyWin => Value::Estimate(MAX_ESTIMATE),
            Prospect::IdleWin => Value::EventualWin(estimate.max(1) - MAX_ESTIMATE),
            Prospect::Win => Value::EventualWin(estimate.max(1)),
        }
    }
}

pub struct Ending {
    prospects: Vec<(Move, Prospect)>,
}

/// A move, as the tables see it.
struct Sequel {
    path: Move,
    fate: Fate,
    /// The plies from then until the count of quiet ones starts again, if that is known.
    wait: Option<u32>,
}

impl Ending {
    /// `None` unless the tables know the fate of every move. `root` is at the cursor of `game`.
    pub fn of<P: RuleSet>(
        game: &Game,
        root: &Root<P>,
        knowledge: &P::Knowledge,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Ending> {
        let position = root.position();
        let is_decided = position.fate(knowledge)? != Fate::Drawn;
        let mut sequels = Vec::new();
        for legal in position.moves() {
            let (path, next) = (position.path(legal), position.after(legal));
            let fate = allowing_for_history(game, path, -next.fate(knowledge)?);
            let wait = match position.is_repeatable(legal) {
                false => Some(0),
                true if is_decided && fate != Fate::Drawn => {
                    next.plies_to_progress(knowledge, give_up)
                }
                true => None,
            };
            sequels.push(Sequel { path, fate, wait });
        }
        let wins = sequels.iter().filter(|sequel| sequel.fate == Fate::Won);
        let shortest_wait = wins.filter_map(|sequel| sequel.wait).min();
        let prospect = |sequel: &Sequel| prospect::<P>(sequel, root.node.quiet, shortest_wait);
        Some(Ending {
            prospects: sequels.iter().map(|sequel| (sequel.path, prospect(sequel))).collect(),
        })
    }

    pub fn worse_moves(&self) -> Vec<Move> {
        let best = self.prospects.iter().map(|&(_, prospect)| prospect).max();
        let worse = self.prospects.iter().filter(|&&(_, prospect)| Some(prospect) < best);
        worse.map(|&(path, _)| path).collect()
    }

    /// Puts what the tables say in the place of the search's guesses.
    pub fn correct(&self, analysis: &Analysis) -> Analysis {
        let corrected = |line: &Line| {
            let known = self.prospects.iter().find(|(path, _)| *path == line.first());
            let value = match (line.value, known) {
                (Value::Estimate(estimate), Some((_, prospect))) => prospect.value(estimate),
                (proved, _) => proved,
            };
            Line { value, ..line.clone() }
        };
        let mut lines: Vec<Line> = analysis.lines.iter().map(corrected).collect();
        lines.sort_by_key(|line| Reverse(line.merit()));
        Analysis { lines, ..*analysis }
    }
}

/// `quiet` is the count before the move. While that is zero, the tables are taken at their word.
fn prospect<P: RuleSet>(sequel: &Sequel, quiet: u32, shortest_wait: Option<u32>) -> Prospect {
    let is_in_time = sequel.wait.map(|wait| wait == 0 || P::DRAWS.leaves_time_for(wait, quiet + 1));
    let is_quickest = sequel.wait == shortest_wait;
    match (sequel.fate, is_in_time) {
        (Fate::Drawn, _) => Prospect::Draw,
        (Fate::Lost, Some(true)) => Prospect::Loss,
        (Fate::Lost, _) if quiet == 0 => Prospect::Loss,
        (Fate::Lost, Some(false)) => Prospect::SlowLoss,
        (Fate::Lost, None) => Prospect::LikelyLoss,
        (Fate::Won, Some(true)) if is_quickest || quiet < PATIENCE => Prospect::Win,
        (Fate::Won, Some(true)) => Prospect::IdleWin,
        (Fate::Won, Some(false)) if quiet == 0 && !is_quickest => Prospect::IdleWin,
        (Fate::Won, _) if quiet == 0 => Prospect::Win,
        (Fate::Won, Some(false)) => Prospect::SlowWin,
        (Fate::Won, None) => Prospect::LikelyWin,
    }
}
