//! A second solver, to check the tablebase by. It shares no move generator, index or method with
//! the first: it lists the positions that kings' steps can reach, and sweeps them until none
//! changes.
//!
//! It takes the tablebase's word for what follows a conversion. If any entry is wrong, then so is
//! one whose successors are all right, and this finds it there.

use std::collections::HashMap;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::rules::{Board, checkers_moves};
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Wdl};
use crate::engine::sets::RuleSet;
use crate::engine::sets::american::{American, EvalData};
use crate::engine::sets::tablebase::Material;
use crate::engine::{Piece, Shape, Side};

/// A random position of `material`, with Dark to move.
pub fn random_ending(material: Material, rng: &mut Pcg64Mcg) -> American {
    let kinds = Side::BOTH.map(|side| [Piece::man(side), Piece::king(side)]).concat();
    let mut board: Board = Vec::new();
    for (kind, count) in kinds.into_iter().zip(material.counts()) {
        board.extend(vec![Some(kind); count.into()]);
    }
    board.resize(32, None);
    loop {
        board.shuffle(rng);
        let position = American::from_squares(Side::First, &board).unwrap();
        if position.unreachable_reason().is_none() {
            return position;
        }
    }
}

#[derive(Default)]
struct Successors {
    /// The indices of the positions that a king's step leads to.
    steps: Vec<usize>,
    /// The best result that any conversion gives.
    exit: Option<Wdl>,
}

fn reachable(start: American, eval_data: &EvalData) -> (Vec<American>, Vec<Successors>) {
    let mut positions = vec![start];
    let mut places = HashMap::from([(start, 0)]);
    let mut all_successors = Vec::new();
    while let Some(&position) = positions.get(all_successors.len()) {
        let board: Board =
            Shape::Checkerboard.squares().map(|square| position.piece(square)).collect();
        let mut successors = Successors::default();
        for (path, after) in checkers_moves(&board, position.side(), true) {
            let next = American::from_squares(!position.side(), &after).unwrap();
            let is_king = board[path[0].index()].unwrap().is_king;
            if is_king && after.iter().flatten().count() == board.iter().flatten().count() {
                successors.steps.push(*places.entry(next).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                }));
            } else {
                successors.exit = successors.exit.max(Some(-next.wdl(eval_data).unwrap()));
            }
        }
        all_successors.push(successors);
    }
    (positions, all_successors)
}

/// The WDL and DTC of each position that is not drawn.
fn sweep(all_successors: &[Successors]) -> Vec<Option<(Wdl, u32)>> {
    let is_stuck =
        |successors: &Successors| successors.steps.is_empty() && successors.exit.is_none();
    let mut settled: Vec<_> = all_successors
        .iter()
        .map(|successors| is_stuck(successors).then_some((Wdl::Loss, 0)))
        .collect();
    for plies in 1.. {
        let before = settled.clone();
        for (result, Successors { steps, exit }) in settled.iter_mut().zip(all_successors) {
            let leads_to = |wdl| {
                steps
                    .iter()
                    .filter(|&&next| matches!(before[next], Some((found, _)) if found == wdl))
                    .count()
            };
            if result.is_some() {
                continue;
            } else if *exit == Some(Wdl::Win) || leads_to(Wdl::Loss) > 0 {
                *result = Some((Wdl::Win, plies));
            } else if *exit != Some(Wdl::Draw) && leads_to(Wdl::Win) == steps.len() {
                *result = Some((Wdl::Loss, plies));
            }
        }
        if settled == before {
            break;
        }
    }
    settled
}

/// Checks every position that kings' steps can reach from `start`, and says how many that is.
pub fn check_slice(start: American, eval_data: &EvalData) -> usize {
    let (positions, successors) = reachable(start, eval_data);
    for (position, result) in positions.iter().zip(sweep(&successors)) {
        let wdl = result.map_or(Wdl::Draw, |(wdl, _)| wdl);
        assert_eq!(position.wdl(eval_data), Some(wdl), "{position}");
        let plies = result.map(|(_, plies)| plies);
        assert_eq!(position.dtc(eval_data, &|| false), plies, "{position}");
    }
    positions.len()
}

/// Won, drawn and lost, over every position of the table with this `name`.
pub fn counts(name: &str, eval_data: &EvalData) -> [usize; 3] {
    let mut counts = [0; 3];
    for view in material_named(name).positions() {
        counts[-American::from_view(view).wdl(eval_data).unwrap() as usize] += 1;
    }
    counts
}

pub fn material_named(name: &str) -> Material {
    let all = Material::all(name.len() as u32 - 1);
    all.into_iter().find(|material| material.to_string() == name).unwrap()
}
