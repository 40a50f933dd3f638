//! The Triangle solver, the tablebases, and the play that rests on them.

use std::collections::{BTreeMap, HashSet};

use super::{american, at, choice, engine, played_out};
use crate::engine::ai::Level;
use crate::engine::board::Rules;
use crate::engine::search::{Searchable, Value};
use crate::engine::sets::BestPlay;
use crate::engine::sets::american::American;
use crate::engine::sets::triangle::solver::{Solution, Solver};
use crate::engine::sets::triangle::{Solutions, Triangle};
use crate::engine::{Game, GameKind, Piece, Position, Side, Square};

fn solve(width: usize) -> Solution {
    let mut solver = Solver::new(width);
    while !solver.is_finished() {
        solver.advance();
    }
    solver.solution
}

#[test]
fn a_solve_that_is_given_up_goes_on_for_the_next_caller() {
    let solutions = Solutions::default();
    let mut calls = 0;
    let solution = loop {
        calls += 1;
        assert!(calls < 1000, "the work is not being kept");
        let has_worked = std::cell::Cell::new(false);
        if let Some(solution) = solutions.solve(15, &|| has_worked.replace(true)) {
            break solution;
        }
    };
    assert!(calls > 10, "it could not be given up");
    assert_eq!(solution.value(&Triangle::empty(15).unwrap()), Value::Win(117));
}

#[test]
fn triangle_is_solved_as_published() {
    use Value::{Draw, Loss, Win};
    let decided = [
        (1, Win(1)),
        (2, Loss(2)),
        (3, Loss(4)),
        (4, Win(5)),
        (5, Win(11)),
        (7, Win(29)),
        (9, Win(41)),
        (11, Win(105)),
        (13, Win(103)),
        (15, Win(117)),
        (17, Win(109)),
        (19, Win(131)),
        (21, Win(155)),
    ];
    for (width, value) in decided.into_iter().chain((6..=20).step_by(2).map(|width| (width, Draw)))
    {
        assert_eq!(solve(width).value(&Triangle::empty(width).unwrap()), value, "width {width}");
        let best_play = match value {
            Win(_) => BestPlay::Wins(Side::First),
            Loss(_) => BestPlay::Wins(Side::Second),
            _ => BestPlay::Draws,
        };
        assert_eq!((GameKind::with_widths().1.best_play)(width), best_play, "width {width}");
    }
}

/// What the values of a position's successors make its own.
fn backed_up<P: Rules>(position: &P, value: impl Fn(&P) -> Value) -> Value {
    let values =
        position.moves().into_iter().map(|legal| value(&position.after(legal)).one_ply_earlier());
    values.max_by_key(|value| value.score()).unwrap_or(Value::Loss(0))
}

#[test]
fn every_reachable_triangle_position_follows_from_its_successors() {
    for (width, reachable, drawn) in
        [(9, 2135, None), (12, 26311, Some(6817)), (16, 663643, Some(48461))]
    {
        let solution = solve(width);
        let start = Triangle::empty(width).unwrap();
        let mut seen = HashSet::from([start]);
        let mut open = vec![start];
        while let Some(position) = open.pop() {
            assert_eq!(
                solution.value(&position),
                backed_up(&position, |next| solution.value(next)),
                "{position}"
            );
            open.extend(
                position
                    .moves()
                    .into_iter()
                    .map(|hop| position.after(hop))
                    .filter(|&next| seen.insert(next)),
            );
        }
        assert_eq!(seen.len(), reachable);
        assert!(drawn.is_none_or(|drawn| drawn
            == seen.iter().filter(|position| solution.value(position) == Value::Draw).count()));
    }
}

#[test]
fn perfect_triangle_lasts_exactly_as_long_as_solved() {
    let game = played_out(at(GameKind::Triangle, "T:........."), [Level::MASTER; 2], 1);
    assert_eq!((game.ply(), game.outcome().unwrap().winner), (41, Some(Side::First)));
}

#[test]
fn in_a_draw_master_leaves_the_most_ways_to_go_wrong() {
    let solution = solve(12);
    let game = played_out(at(GameKind::Triangle, "T:............"), [Level::MASTER; 2], 1);
    let mut real_choices = 0;
    for turn in game.turns() {
        let Position::Triangle(position) = *turn.before else { unreachable!() };
        let pitfalls = |hop| {
            let next: Triangle = position.after(hop);
            let losing = next
                .moves()
                .into_iter()
                .filter(|&reply| matches!(solution.value(&next.after(reply)), Value::Win(_)));
            (solution.value(&next) == Value::Draw).then(|| losing.count())
        };
        let all: Vec<usize> = position.moves().into_iter().filter_map(pitfalls).collect();
        assert_eq!(
            pitfalls(position.find(turn.played).unwrap()),
            all.iter().copied().max(),
            "{position}"
        );
        real_choices += usize::from(all.iter().min() != all.iter().max());
    }
    assert!(real_choices > 0 && game.outcome().unwrap().winner.is_none());
}

/// Visits every board with `pieces`, and up to four in all, that has no man on his crowning row.
fn each_ending(pieces: &mut Vec<(Square, Piece)>, visit: &mut impl FnMut(American)) {
    visit(American::new(Side::First, pieces.clone()).unwrap());
    let first_free = pieces.last().map_or(0, |(square, _)| square.index() + 1);
    for index in first_free..if pieces.len() < 4 { 32 } else { 0 } {
        for (side, crowning_row) in [(Side::First, 28..32), (Side::Second, 0..4)] {
            for is_king in [true, false]
                .into_iter()
                .filter(|&is_king| is_king || !crowning_row.contains(&index))
            {
                pieces.push((Square::at(index), Piece { side, is_king }));
                each_ending(pieces, visit);
                pieces.pop();
            }
        }
    }
}

#[test]
fn the_tables_match_the_published_counts_and_the_rules() {
    let engine = engine();
    let exact = |position: &American| position.exact_value(&engine.eval_data.american);
    let mut found: BTreeMap<(u32, u32), ([usize; 3], u16)> = BTreeMap::new();
    let mut visited = 0;
    each_ending(&mut Vec::new(), &mut |position| {
        let Some(value) = exact(&position) else { return };
        let view = position.movers_view();
        let (counts, longest) =
            found.entry((view.own().count_ones(), view.enemy().count_ones())).or_default();
        counts[(1 - value.score().signum()) as usize] += 1;
        if let Value::Win(plies) = value {
            *longest = plies.max(*longest);
        }
        visited += 1;
        if visited % 53 == 0 {
            assert_eq!(
                value,
                backed_up(&position, |next| exact(next).unwrap_or(Value::Loss(0))),
                "{position}"
            );
        }
    });
    let published = [
        ((1, 1), ([716, 2370, 402], 13)),
        ((2, 1), ([97740, 261, 15], 61)),
        ((1, 2), ([2510, 8216, 87290], 13)),
        ((3, 1), ([1773169, 14, 9], 59)),
        ((2, 2), ([793856, 1694908, 174168], 109)),
        ((1, 3), ([7279, 23000, 1742913], 13)),
    ];
    assert_eq!(found, published.into());
}

#[test]
fn master_wins_the_long_endings_against_perfect_defence() {
    for (position, plies) in
        [("W:WK19,K23:B12,K28", 61), ("B:WK1:B3,4", 61), ("B:W30,32:B1,23", 109)]
    {
        let game = american(position);
        assert_eq!(choice(&game, Level::MASTER, 0).value, Value::Win(plies));
        let finished: Game = played_out(game.clone(), [Level::MASTER; 2], 0);
        assert_eq!(finished.outcome().unwrap().winner, Some(game.side()), "{position}");
        assert!(plies > 80 || finished.ply() == usize::from(plies));
    }
    assert_eq!(choice(&american("B:WK19,K23:B12,K28"), Level::MASTER, 0).value, Value::Draw);
}
