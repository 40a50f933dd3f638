//! What the computer makes of a position: by proof where it can, otherwise by search.

use std::sync::atomic::Ordering::Relaxed;

use super::ending::Ending;
use super::proof;
use crate::engine::board::Move;
use crate::engine::game::Game;
use crate::engine::search::{
    Analysis, Limits, REMEMBERED_PLIES, Root, Search, Searchable, Tuning, Value,
};
use crate::engine::sets::{Evaluation, Knowledge, Position, RuleSet, with_rules};

/// Analyses the position at the cursor, calling `report` at each depth.
pub fn analyse(
    game: &Game,
    search: &Search,
    evaluation: Evaluation,
    knowledge: &Knowledge,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    if game.outcome().is_some() {
        return Analysis::default();
    }
    let (earlier, moves) = game.recent(REMEMBERED_PLIES + 1);
    with_rules!(*earlier, board, knowledge => {
        let mut root = replay(board, &moves);
        if search.tuning.counts_repeats {
            root.forget_single_occurrences();
        }
        analyse_root(game, root, search, evaluation, knowledge, report)
    })
}

/// Every move with its exact value, if the solver or the tables know the position at the cursor.
pub fn exact_analysis(game: &Game, knowledge: &Knowledge) -> Option<Analysis> {
    let (earlier, moves) = game.recent(REMEMBERED_PLIES + 1);
    with_rules!(*earlier, board, knowledge => prove(game, &replay(board, &moves), knowledge, &|| false))
}

fn prove<P: RuleSet>(
    game: &Game,
    root: &Root<P>,
    knowledge: &P::Knowledge,
    give_up: &dyn Fn() -> bool,
) -> Option<Analysis> {
    let position = root.position();
    position.solve(knowledge, give_up);
    let is_known = position.exact_value(knowledge).is_some_and(|value| root.node.can_trust(value));
    is_known.then(|| proof::analyse(game, root, knowledge))
}

pub(super) fn replay<P: Searchable>(start: P, moves: &[Move]) -> Root<P> {
    let mut root = Root::new(start);
    for &played in moves {
        root.play(root.position().find(played).expect("a game holds only legal moves"));
    }
    root
}

fn analyse_root<P: RuleSet>(
    game: &Game,
    mut root: Root<P>,
    search: &Search,
    evaluation: Evaluation,
    knowledge: &P::Knowledge,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    // Half the time is kept back, so the search can stand in for an unfinished solve.
    let patience = search.limits.halved();
    let give_up = || search.stop.load(Relaxed) || patience.is_overdue();
    if search.tuning.uses_exact_values
        && let Some(proved) = prove(game, &root, knowledge, &give_up)
    {
        return proved;
    }
    let run = |search: &Search, root: &Root<P>, evaluation, report: &mut dyn FnMut(&Analysis)| {
        match evaluation {
            Evaluation::RulesOfThumb => search.run(root, knowledge, P::rules_of_thumb(), report),
            Evaluation::Learned => search.run(root, knowledge, P::learned(knowledge), report),
        }
    };
    let ending = search.tuning.uses_fates.then(|| Ending::of(game, &root, knowledge, &give_up));
    let Some(ending) = ending.flatten() else { return run(search, &root, evaluation, report) };
    if search.limits.margin != Limits::EVERY_MOVE {
        root.barred = ending.worse_moves();
    }
    let search = Search { tuning: Tuning { uses_fates: false, ..search.tuning }, ..*search };
    // The network has learned only whether an ending is won, and not how to get on with it.
    let evaluation = if ending.is_won() { Evaluation::RulesOfThumb } else { evaluation };
    ending.correct(&run(&search, &root, evaluation, &mut |analysis| {
        report(&ending.correct(analysis))
    }))
}

/// The value of a finished game to the side whose turn it would be.
pub fn final_value(game: &Game) -> Option<Value> {
    Some(match game.outcome()?.winner {
        None => Value::Draw,
        Some(winner) if winner == game.side() => Value::Win(0),
        Some(_) => Value::Loss(0),
    })
}
