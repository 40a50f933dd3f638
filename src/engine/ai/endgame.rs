//! Endgame play from exact values (the Triangle solver and the DTM tablebase), and from WDL.
//!
//! To a search that probed WDL, every winning move would look the same. So in a WDL ending it goes
//! by an evaluation, and the tablebase only excludes root moves and supplies the result.

use std::cmp::Reverse;

use super::proof::allowing_for_history;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Root, Score, Value, Wdl};
use crate::engine::sets::RuleSet;

/// With a lead of this many pieces, the quickest way to a capture may be to give one away.
const SPARE_PIECES: usize = 2;
/// A side with `SPARE_PIECES` may ignore the DTC for this many quiet plies, to find a better way.
const UNHURRIED_PLIES: u32 = 40;
/// The least estimate for a win that the move-count rule might yet spoil.
const LIKELY_WIN: Score = 200;

/// A root move, with what the WDL tablebase says of it.
#[derive(Clone, Copy)]
struct ProbedMove {
    path: Move,
    /// The mover's result, ignoring the move-count rule.
    wdl: Wdl,
    /// The distance to conversion (DTC) after the move, if that is known.
    dtc: Option<u32>,
    /// The mover's result under the move-count rule. `None` if the rule might draw first.
    result: Option<Wdl>,
}

impl ProbedMove {
    fn of<P: RuleSet>(
        legal: P::Move,
        game: &Game,
        root: &Root<P>,
        eval_data: &P::EvalData,
        give_up: &dyn Fn() -> bool,
    ) -> Option<ProbedMove> {
        let path = root.position().path(legal);
        let next = root.node.child(legal);
        let wdl = allowing_for_history(game, path, -next.position.wdl(eval_data)?);
        if wdl == Wdl::Draw || next.quiet == 0 {
            return Some(ProbedMove { path, wdl, dtc: Some(0), result: Some(wdl) });
        }
        let dtc = next.position.dtc(eval_data, give_up);
        let within_count =
            |dtc| if P::DRAWS.leaves_time_for(dtc, next.quiet) { wdl } else { Wdl::Draw };
        // With no quiet plies so far, the tablebase is taken at its word, as exact values are.
        let result = if root.node.quiet == 0 { Some(wdl) } else { dtc.map(within_count) };
        Some(ProbedMove { path, wdl, dtc, result })
    }
}

pub struct WdlEndgame {
    moves: Vec<ProbedMove>,
    /// The largest DTC that a winning move may have and still count as progress.
    max_dtc: Option<u32>,
}

impl WdlEndgame {
    /// `None` unless the tablebase knows the WDL of every move. `root` is at the cursor of `game`.
    pub fn of<P: RuleSet>(
        game: &Game,
        root: &Root<P>,
        eval_data: &P::EvalData,
        give_up: &dyn Fn() -> bool,
    ) -> Option<WdlEndgame> {
        let position = root.position();
        position.wdl(eval_data)?;
        let probed = |legal| ProbedMove::of(legal, game, root, eval_data, give_up);
        let moves: Vec<ProbedMove> =
            position.moves().into_iter().map(probed).collect::<Option<_>>()?;
        let [own, enemy] = [position.side(), !position.side()].map(|side| position.count(side));
        let is_unhurried = own >= enemy + SPARE_PIECES && root.node.quiet < UNHURRIED_PLIES;
        let wins = moves.iter().filter(|probed| probed.wdl == Wdl::Win);
        let max_dtc = wins.filter_map(|win| win.dtc).min().filter(|_| !is_unhurried);
        Some(WdlEndgame { moves, max_dtc })
    }

    pub fn is_won(&self) -> bool {
        self.moves.iter().any(|probed| probed.wdl == Wdl::Win)
    }

    /// Whether the move keeps the win, but gets no nearer to converting it.
    fn makes_no_progress(&self, probed: &ProbedMove) -> bool {
        let is_slow = |longest| probed.dtc.is_none_or(|dtc| dtc > longest);
        probed.wdl == Wdl::Win && self.max_dtc.is_some_and(is_slow)
    }

    pub fn worse_moves(&self) -> Vec<Move> {
        // Of two draws, the better is one that the opponent must work for.
        let merit = |probed: &ProbedMove| {
            (probed.result.unwrap_or(probed.wdl), probed.wdl, !self.makes_no_progress(probed))
        };
        let best = self.moves.iter().map(merit).max();
        let worse = self.moves.iter().filter(|probed| Some(merit(probed)) < best);
        worse.map(|probed| probed.path).collect()
    }

    /// Replaces the search's estimates with the tablebase's results.
    pub fn correct(&self, analysis: &Analysis) -> Analysis {
        let corrected = |line: &Line| {
            let known = self.moves.iter().find(|probed| probed.path == line.first());
            let value = match (line.value, known) {
                (Value::Estimate(estimate), Some(probed)) => self.value(probed, estimate),
                (proved, _) => proved,
            };
            Line { value, ..line.clone() }
        };
        let mut lines: Vec<Line> = analysis.lines.iter().map(corrected).collect();
        lines.sort_by_key(|line| Reverse(line.merit()));
        Analysis { lines, ..*analysis }
    }

    fn value(&self, probed: &ProbedMove, estimate: Score) -> Value {
        match probed.result {
            // Sorts after every win that makes progress.
            Some(Wdl::Win) if self.makes_no_progress(probed) => Value::EventualWin(0),
            Some(Wdl::Win) => Value::EventualWin(estimate.max(1)),
            Some(Wdl::Draw) => Value::Draw,
            Some(Wdl::Loss) => Value::EventualLoss((-estimate).max(1)),
            None if probed.wdl == Wdl::Win => Value::Estimate(estimate.max(LIKELY_WIN)),
            None => Value::Estimate(estimate.min(-LIKELY_WIN)),
        }
    }
}
