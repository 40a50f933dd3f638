//! Play where the tables know who wins, but not how soon.
//!
//! To a search that asked them, every winning move would look the same. So it goes by an evaluation
//! instead, and the tables only bar the moves that it must not play, and name the result.

use std::cmp::Reverse;

use super::proof::allowing_for_history;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Root, Score, Value, Wdl};
use crate::engine::sets::RuleSet;

/// With a lead of this many pieces, the quickest way to a capture may be to give one away.
const SPARE_PIECES: usize = 2;
/// So for this many quiet plies, such a winner may look for a better way.
const PATIENCE: u32 = 40;
/// The least estimate for a win that the count of quiet plies might yet spoil.
const LIKELY_WIN: Score = 200;

/// What comes of a move.
#[derive(Clone, Copy)]
struct Prospect {
    path: Move,
    /// The count of quiet plies aside.
    wdl: Wdl,
    /// The plies from then until that count starts again, if that is known.
    wait: Option<u32>,
    /// With the count. `None` if it might run out first.
    result: Option<Wdl>,
}

impl Prospect {
    fn of<P: RuleSet>(
        legal: P::Move,
        game: &Game,
        root: &Root<P>,
        eval_data: &P::EvalData,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Prospect> {
        let path = root.position().path(legal);
        let next = root.node.child(legal);
        let wdl = allowing_for_history(game, path, -next.position.wdl(eval_data)?);
        if wdl == Wdl::Draw || next.quiet == 0 {
            return Some(Prospect { path, wdl, wait: Some(0), result: Some(wdl) });
        }
        let wait = next.position.dtc(eval_data, give_up);
        let within_count =
            |wait| if P::DRAWS.leaves_time_for(wait, next.quiet) { wdl } else { Wdl::Draw };
        // With nothing on the count the tables are taken at their word, as exact values are.
        let result = if root.node.quiet == 0 { Some(wdl) } else { wait.map(within_count) };
        Some(Prospect { path, wdl, wait, result })
    }
}

pub struct WdlEndgame {
    prospects: Vec<Prospect>,
    /// The longest wait that a winning move may have and still count as progress.
    longest_wait: Option<u32>,
}

impl WdlEndgame {
    /// `None` unless the tables know the fate of every move. `root` is at the cursor of `game`.
    pub fn of<P: RuleSet>(
        game: &Game,
        root: &Root<P>,
        eval_data: &P::EvalData,
        give_up: &dyn Fn() -> bool,
    ) -> Option<WdlEndgame> {
        let position = root.position();
        position.wdl(eval_data)?;
        let prospect = |legal| Prospect::of(legal, game, root, eval_data, give_up);
        let prospects: Vec<Prospect> =
            position.moves().into_iter().map(prospect).collect::<Option<_>>()?;
        let [own, enemy] = [position.side(), !position.side()].map(|side| position.count(side));
        let is_patient = own >= enemy + SPARE_PIECES && root.node.quiet < PATIENCE;
        let wins = prospects.iter().filter(|prospect| prospect.wdl == Wdl::Win);
        let longest_wait = wins.filter_map(|win| win.wait).min().filter(|_| !is_patient);
        Some(WdlEndgame { prospects, longest_wait })
    }

    pub fn is_won(&self) -> bool {
        self.prospects.iter().any(|prospect| prospect.wdl == Wdl::Win)
    }

    /// A win that gets no nearer.
    fn is_idle(&self, prospect: &Prospect) -> bool {
        let is_slow = |longest| prospect.wait.is_none_or(|wait| wait > longest);
        prospect.wdl == Wdl::Win && self.longest_wait.is_some_and(is_slow)
    }

    pub fn worse_moves(&self) -> Vec<Move> {
        // Of two draws, the better is one that the opponent must work for.
        let merit = |prospect: &Prospect| {
            (prospect.result.unwrap_or(prospect.wdl), prospect.wdl, !self.is_idle(prospect))
        };
        let best = self.prospects.iter().map(merit).max();
        let worse = self.prospects.iter().filter(|prospect| Some(merit(prospect)) < best);
        worse.map(|prospect| prospect.path).collect()
    }

    /// Puts what the tables say in the place of the search's guesses.
    pub fn correct(&self, analysis: &Analysis) -> Analysis {
        let corrected = |line: &Line| {
            let known = self.prospects.iter().find(|prospect| prospect.path == line.first());
            let value = match (line.value, known) {
                (Value::Estimate(estimate), Some(prospect)) => self.value(prospect, estimate),
                (proved, _) => proved,
            };
            Line { value, ..line.clone() }
        };
        let mut lines: Vec<Line> = analysis.lines.iter().map(corrected).collect();
        lines.sort_by_key(|line| Reverse(line.merit()));
        Analysis { lines, ..*analysis }
    }

    fn value(&self, prospect: &Prospect, estimate: Score) -> Value {
        match prospect.result {
            // It comes after every win that makes progress.
            Some(Wdl::Win) if self.is_idle(prospect) => Value::EventualWin(0),
            Some(Wdl::Win) => Value::EventualWin(estimate.max(1)),
            Some(Wdl::Draw) => Value::Draw,
            Some(Wdl::Loss) => Value::EventualLoss((-estimate).max(1)),
            None if prospect.wdl == Wdl::Win => Value::Estimate(estimate.max(LIKELY_WIN)),
            None => Value::Estimate(estimate.min(-LIKELY_WIN)),
        }
    }
}
