//! Endgame play from exact values (the Triangle solver and the DTM tablebase), and from WDL.
//!
//! To a search that probed WDL, every winning move would look the same. So in a WDL ending it goes
//! by an evaluation, and the tablebase only excludes root moves and supplies the result.

use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{Analysis, Line, Root, Score, Searchable, Value, Wdl, sort_best_first};
use crate::engine::sets::RuleSet;

/// The plies of a line of perfect play: enough to show an idea, and finite in a drawn position.
const LINE_LENGTH: usize = 24;

/// Every move with its exact value: the fastest win first, else the draw that leaves the most
/// ways to go wrong, else the slowest loss. `root` is at the cursor of `game`.
pub fn exact_lines<P: Searchable>(
    game: &Game,
    root: &Root<P>,
    eval_data: &P::EvalData,
) -> Analysis {
    let position = root.position();
    let mut lines = Vec::new();
    for first in position.moves() {
        let next = position.after(first);
        let path = position.path(first);
        let value = value_of(position, first, eval_data);
        let is_drawn =
            value.wdl().is_some_and(|wdl| allowing_for_history(game, path, wdl) == Wdl::Draw);
        let value = if is_drawn { Value::Draw } else { value };
        let is_too_slow = matches!(value, Value::Win(_))
            && !root.node.can_trust(value)
            && is_drawn_by_quiet_plies(root.node.quiet, *position, first, eval_data);
        // Another defence might not hold out as long, so the draw is likely, and no more.
        let value = if is_too_slow { Value::Estimate(0) } else { value };
        let loses = |&reply: &P::Move| matches!(value_of(&next, reply, eval_data), Value::Loss(_));
        let losing_replies =
            if value == Value::Draw { next.moves().into_iter().filter(loses).count() } else { 0 };
        // Best play ignores history, so it would run on past a draw that can be claimed.
        let to_claim = line_to_draw(game, path).filter(|_| is_drawn);
        let moves = to_claim.unwrap_or_else(|| best_play(path, next, eval_data));
        lines.push(Line { moves, value, losing_replies });
    }
    sort_best_first(&mut lines);
    Analysis { lines, depth: 0, nodes: 0 }
}

/// The exact value of `legal`. Only taking the last piece leads to a position without one.
fn value_of<P: Searchable>(position: &P, legal: P::Move, eval_data: &P::EvalData) -> Value {
    position.after(legal).exact_value(eval_data).unwrap_or(Value::Loss(0)).one_ply_earlier()
}

fn best_move<P: Searchable>(position: &P, eval_data: &P::EvalData) -> Option<P::Move> {
    position.moves().into_iter().max_by_key(|&legal| value_of(position, legal, eval_data).score())
}

/// `first`, and then the best moves from `position`, to which it leads.
fn best_play<P: Searchable>(first: Move, mut position: P, eval_data: &P::EvalData) -> Vec<Move> {
    let mut moves = vec![first];
    while moves.len() < LINE_LENGTH
        && let Some(best) = best_move(&position, eval_data)
    {
        moves.push(position.path(best));
        position = position.after(best);
    }
    moves
}

/// Whether the move-count rule draws the game before the win that starts with `first` converts.
fn is_drawn_by_quiet_plies<P: Searchable>(
    mut quiet: u32,
    mut position: P,
    first: P::Move,
    eval_data: &P::EvalData,
) -> bool {
    let mut next = Some(first);
    while let Some(legal) = next.filter(|&legal| position.is_repeatable(legal)) {
        quiet += 1;
        position = position.after(legal);
        if position.draw(quiet, 1).is_some() {
            return true;
        }
        next = best_move(&position, eval_data);
    }
    false
}

/// `wdl`, which ignores history, or a draw if one can be claimed after `first` or its reply.
fn allowing_for_history(game: &Game, first: Move, wdl: Wdl) -> Wdl {
    match line_to_draw(game, first) {
        // Only an opponent who is losing would choose a reply that draws.
        Some(line) if line.len() == 1 || wdl == Wdl::Win => Wdl::Draw,
        _ => wdl,
    }
}

/// `first` alone, or with a reply, if a draw can be claimed after that.
fn line_to_draw(game: &Game, first: Move) -> Option<Vec<Move>> {
    let replies = game.position().after(first)?.moves().into_iter().map(|reply| vec![first, reply]);
    [vec![first]].into_iter().chain(replies).find(|line| game.draw_after(line).is_some())
}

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

/// The root moves of a position that the WDL tablebase knows.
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
        let sort_key = |probed: &ProbedMove| {
            (probed.result.unwrap_or(probed.wdl), probed.wdl, !self.makes_no_progress(probed))
        };
        let best = self.moves.iter().map(sort_key).max();
        let worse = self.moves.iter().filter(|probed| Some(sort_key(probed)) < best);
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
        sort_best_first(&mut lines);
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
