//! The Triangle solver, the tablebases, and the play that rests on them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use rand::Rng;

use super::plain_solver::{check_slice, counts, material_named, random_ending};
use super::{after, american, at, choice, choice_by, engine, played_out, rng};
use crate::engine::ai::{Budget, Engine, Level};
use crate::engine::board::Rules;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::verdict::Verdict;
use crate::engine::search::{Evaluate, Searchable, Value, Wdl};
use crate::engine::sets::american::{American, EvalData};
use crate::engine::sets::tablebase::packed::{ENTRIES_PER_BLOCK, WdlTable, pack_block};
use crate::engine::sets::tablebase::{Damage, Material};
use crate::engine::sets::triangle::solver::{Solution, Solver};
use crate::engine::sets::triangle::{Solutions, Triangle};
use crate::engine::sets::{BestPlay, RuleSet};
use crate::engine::{Game, GameKind, Move, Piece, Position, Side, Square};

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
        let has_worked = Cell::new(false);
        if let Some(solution) = solutions.solve(15, &|| has_worked.replace(true)) {
            break solution;
        }
    };
    assert!(calls > 10, "it could not be given up");
    assert_eq!(solution.value(&Triangle::empty(15).unwrap()), Value::Win(117));
}

/// Checks the published results of the rows with these `widths`.
fn check_solutions(widths: RangeInclusive<usize>) {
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
    let drawn = (6..=20).step_by(2).map(|width| (width, Draw));
    for (width, value) in
        decided.into_iter().chain(drawn).filter(|(width, _)| widths.contains(width))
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

#[test]
fn triangle_is_solved_as_published() {
    check_solutions(1..=16);
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_wide_triangle_is_solved_as_published() {
    check_solutions(17..=21);
    check_reachable(16, 663643, Some(48461));
}

/// What the values of a position's successors make its own.
fn backed_up<P: Rules>(position: &P, value: impl Fn(&P) -> Value) -> Value {
    let values =
        position.moves().into_iter().map(|legal| value(&position.after(legal)).one_ply_earlier());
    values.max_by_key(|value| value.score()).unwrap_or(Value::Loss(0))
}

/// Checks that each position that play can reach follows from its successors, and counts them.
fn check_reachable(width: usize, reachable: usize, drawn: Option<usize>) {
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
    let is_drawn = |position: &&Triangle| solution.value(position) == Value::Draw;
    assert!(drawn.is_none_or(|drawn| drawn == seen.iter().filter(is_drawn).count()));
}

#[test]
fn every_reachable_triangle_position_follows_from_its_successors() {
    check_reachable(9, 2135, None);
    check_reachable(12, 26311, Some(6817));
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
        let losing_replies = |hop| {
            let next: Triangle = position.after(hop);
            let losing = next
                .moves()
                .into_iter()
                .filter(|&reply| matches!(solution.value(&next.after(reply)), Value::Win(_)));
            (solution.value(&next) == Value::Draw).then(|| losing.count())
        };
        let all: Vec<usize> = position.moves().into_iter().filter_map(losing_replies).collect();
        assert_eq!(
            losing_replies(position.find(turn.played).unwrap()),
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
#[ignore = "proves an asset again"]
fn asset_proof_dtm_matches_the_published_counts_and_the_rules() {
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

/// Three kings against two in the double corners.
const THREE_KINGS: &str = "B:WK1,K32:BK14,K15,K18";

/// For a test that solves many slices, which would evict those that the other tests share.
fn unshared_engine() -> Engine {
    Engine::new(Default::default(), 512)
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_five_pieces_match_the_reference_counts() {
    let engine = engine();
    for (name, expected) in [
        ("kkk-kk", [1_994_430, 18_268, 1_062]),
        ("kk-kkk", [92_912, 514_324, 1_406_524]),
        ("kkm-km", [9_183_044, 69_221, 4_535]),
        ("km-kkm", [318_368, 1_929_314, 7_009_118]),
        ("kmm-kk", [4_346_701, 246_629, 10_710]),
    ] {
        assert_eq!(counts(name, &engine.eval_data.american), expected, "{name}");
    }
}

#[test]
fn a_plain_solver_agrees_on_wdl_and_dtc() {
    let engine = unshared_engine();
    let rng = &mut rng(1);
    let few_kings = |material: &Material| material.kings + material.enemy_kings <= 3;
    let materials = Material::all(5).into_iter().filter(few_kings);
    let checked: usize = materials
        .map(|material| check_slice(random_ending(material, rng), &engine.eval_data.american))
        .sum();
    assert!(checked > 30_000, "only {checked} positions");
}

#[test]
fn a_slice_that_is_given_up_goes_on_for_the_next_caller() {
    let eval_data = EvalData::default();
    let position = American::parse("B:WK1,K32:BK14,K15,5").unwrap();
    let attempt = || {
        let has_worked = Cell::new(false);
        position.dtc(&eval_data, &|| has_worked.replace(true))
    };
    let attempts: Vec<Option<u32>> = std::iter::repeat_with(attempt).take(500).collect();
    assert_eq!(attempts[..10], [None; 10]);
    assert_eq!(attempts[499], Some(1));
}

fn random_table(material: Material) -> (Vec<Option<Wdl>>, Vec<u8>) {
    let rng = &mut rng(2);
    let mut entries = Vec::new();
    while entries.len() < material.entries() {
        let length = 1 << rng.random_range(0..17);
        entries.extend(vec![Wdl::ALL.get(rng.random_range(0..4)).copied(); length]);
    }
    entries.truncate(material.entries());
    let blocks: Vec<Vec<u8>> =
        entries.chunks(ENTRIES_PER_BLOCK).map(|block| pack_block(block.iter().copied())).collect();
    (entries, WdlTable::assemble(material, &blocks))
}

#[test]
fn a_packed_table_gives_back_every_entry() {
    let material = material_named("kkkk-k");
    let (entries, bytes) = random_table(material);
    let table = WdlTable::open(material, bytes.into()).unwrap();
    for (index, entry) in entries.into_iter().enumerate().filter(|(_, entry)| entry.is_some()) {
        assert_eq!(table.wdl(index), entry, "{index}");
    }
}

#[test]
fn no_cut_and_no_changed_byte_goes_unnoticed() {
    let material = material_named("kkkk-k");
    let (_, bytes) = random_table(material);
    let damage = |bytes: Vec<u8>| WdlTable::open(material, bytes.into()).err();
    for place in 0..bytes.len() {
        assert_eq!(damage(bytes[..place].to_vec()), Some(Damage::CutShort));
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert!(damage(changed).is_some(), "byte {place}");
    }
    assert_eq!(damage([&bytes[..], b"\n"].concat()), Some(Damage::Altered));
    assert_eq!(WdlTable::open(material.turned(), bytes.into()).err(), Some(Damage::Foreign));
}

#[test]
fn master_reports_and_keeps_the_result_of_every_ending() {
    let engine = unshared_engine();
    let rng = &mut rng(3);
    let mut seen = [0; 3];
    for material in
        Material::all(5).into_iter().filter(|material| material.men + material.enemy_men > 1)
    {
        for _ in 0..3 {
            let position = random_ending(material, rng);
            let wdl = position.wdl(&engine.eval_data.american).unwrap();
            let game = Game::new(Position::American(position));
            let choice = choice_by(&engine, &game, Level::MASTER, Budget::Nodes(20_000), 0);
            assert_eq!(choice.value.wdl(), Some(wdl), "{position}");
            if let Some(Position::American(next)) =
                choice.chosen.and_then(|chosen| game.position().after(chosen))
            {
                assert_eq!(next.wdl(&engine.eval_data.american), Some(-wdl), "{position}");
            }
            seen[wdl as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn master_wins_three_kings_against_two_without_giving_one_away() {
    let game = played_out(american(THREE_KINGS), [Level::MASTER; 2], 0);
    assert_eq!(game.outcome().unwrap().winner, Some(Side::First));
    assert!(game.position().count(Side::First) >= 2);
}

#[test]
fn six_kings_have_no_dtc_and_are_won_by_closing_in() {
    let game = played_out(american("B:WK1,K32:BK4,K8,K25,K29"), [Level::MASTER; 2], 0);
    assert_eq!(game.outcome().unwrap().winner, Some(Side::First));
    let Position::American(apart) = *game.start() else { unreachable!() };
    let close = American::parse("B:WK1,K32:BK2,K9,K24,K31").unwrap();
    assert!(
        American::handcrafted_eval().evaluate(&close)
            > American::handcrafted_eval().evaluate(&apart)
    );
}

#[test]
fn a_search_that_reaches_the_tables_proves_its_result() {
    // Dark can force an exchange, which leaves three kings against two.
    let value = choice(&american("B:WK1,K32,K26:BK14,K15,K18,K19"), Level::MASTER, 0).value;
    assert!(value.is_won(), "{value:?}");
}

#[test]
fn the_coach_knows_which_moves_throw_a_long_win_away() {
    let analysis = analyse_with_empty_tt(&american("B:WK1,K32:BK10,K15,K23"), 2_000, &engine());
    let best = analysis.best().unwrap();
    assert!(matches!(best.value, Value::EventualWin(_)), "{best:?}");
    assert!(analysis.lines.iter().all(|line| line.value.is_proved()));
    let thrown = analysis.lines.last().unwrap();
    assert!(!thrown.value.is_won());
    assert_eq!(
        Verdict::of(american("B:WK1,K32:BK10,K15,K23").position(), best, thrown),
        Some(Verdict::Blunder)
    );
}

#[test]
fn a_move_that_lets_the_opponent_claim_a_repetition_is_no_win() {
    let start = *american("B:WK30:BK8,K15").position();
    for game in [Game::new(start), Game::recorded(start)] {
        let game = after(game, "8-12 30-26 12-8 26-30 8-12 30-26 15-10 26-30");
        let analysis = analyse_with_empty_tt(&game, 2_000, &engine());
        let value = |text| analysis.line(game.position().read_move(text).unwrap()).unwrap().value;
        assert_eq!(value("10-15"), Value::Draw);
        assert!(analysis.lines.iter().any(|line| Move::list(&line.moves) == "10-15"));
        assert!(value("10-14").is_won());
    }
}

#[test]
fn a_win_that_the_count_of_quiet_plies_will_cut_short_is_not_claimed() {
    let mut game = Game::recorded(*american(THREE_KINGS).position());
    // Light's kings rock in their corners, while Dark's go round and round.
    for _ in 0..9 {
        game = after(game, "14-17 32-28 17-22 28-32 22-17 32-28 17-14 28-32");
    }
    game = after(game, "15-11 32-28 18-22 28-32");
    let analysis = analyse_with_empty_tt(&game, 2_000, &engine());
    assert_eq!(analysis.best().unwrap().value, Value::Draw, "{analysis:?}");
}
