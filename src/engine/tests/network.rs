//! The network's inputs against the rules, and its quick forms against the plain one.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::engine;
use super::strategies::{config, position_of};
use crate::engine::board::grid::{self, SQUARES};
use crate::engine::sets::RuleSet;
use crate::engine::sets::american::{American, AmericanRules};
use crate::engine::sets::checkers::Variant;
use crate::engine::sets::checkers::nnue::inputs::{INPUTS, Inputs};
use crate::engine::sets::checkers::nnue::{self, Accumulator};
use crate::engine::{GameKind, Position, Shape, Side, Square};

const FIRST_PLANE_OF_STEPS: usize = 4;

/// The squares that `side` can step to, by rows and columns: the safe ones, and the rest.
fn steps_by_hand(board: American, side: Side) -> [BTreeSet<usize>; 2] {
    let forwards = |side| if side == Side::First { 1 } else { -1 };
    let beside = |square: Square, rows: isize, columns: isize| {
        let (row, column) = grid::coordinates(square);
        grid::square_at(row.checked_add_signed(rows)?, column.checked_add_signed(columns)?)
    };
    let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let can_go = |square: Square, side: Side, rows: isize| {
        board
            .piece(square)
            .is_some_and(|piece| piece.side == side && (piece.is_king || rows == forwards(side)))
    };
    let (mut safe, mut risky) = (BTreeSet::new(), BTreeSet::new());
    for from in Shape::Checkerboard.squares() {
        for (rows, columns) in diagonals.into_iter().filter(|&(rows, _)| can_go(from, side, rows)) {
            let Some(to) = beside(from, rows, columns).filter(|&to| board.piece(to).is_none())
            else {
                continue;
            };
            let can_be_taken = diagonals.into_iter().any(|(rows, columns)| {
                beside(to, -rows, -columns).is_some_and(|taker| can_go(taker, !side, rows))
                    && beside(to, rows, columns)
                        .is_some_and(|landing| landing == from || board.piece(landing).is_none())
            });
            if can_be_taken { &mut risky } else { &mut safe }.insert(to.index());
        }
    }
    let only_risky = &risky - &safe;
    [safe, only_risky]
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_inputs_say_where_each_side_can_step_safely(position in position_of(GameKind::American, 12)) {
        let Position::American(board) = position else { unreachable!() };
        let view = board.movers_view();
        let mut planes = vec![BTreeSet::new(); INPUTS / SQUARES];
        Inputs::of(view).each(|input| {
            planes[input / SQUARES].insert(input % SQUARES);
        });
        let expected = Side::BOTH.map(|side| steps_by_hand(American::from_view(view), side));
        prop_assert_eq!(&planes[FIRST_PLANE_OF_STEPS..], expected.as_flattened(), "{}", board);
    }

    #[test]
    fn the_network_scores_a_position_the_same_however_it_gets_there(
        positions in proptest::collection::vec(position_of(GameKind::American, 12), 20)
    ) {
        let engine = engine();
        let weights = AmericanRules::net(&engine.eval_data.american);
        let mut running = Accumulator::empty(weights);
        for position in positions {
            let Position::American(board) = position else { unreachable!() };
            let from_scratch = nnue::portable::evaluate_portable(weights, &mut Accumulator::empty(weights), board.movers_view());
            prop_assert_eq!(nnue::evaluate(weights, &mut running, board.movers_view()), from_scratch, "{}", board);
        }
    }
}
