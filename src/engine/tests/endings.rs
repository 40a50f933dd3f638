//! The tables of fates, and the play that rests on them.

use std::cell::Cell;

use rand::Rng;

use super::plain_solver::{check_slice, counts, material_named, random_ending};
use super::{after, american, choice, engine, played_out, rng};
use crate::engine::ai::Level;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::coach::review::Verdict;
use crate::engine::search::{Evaluate, Searchable, Value, Wdl};
use crate::engine::sets::RuleSet;
use crate::engine::sets::american::{American, EvalData};
use crate::engine::sets::tablebase::packed::{ENTRIES_PER_BLOCK, WdlTable, pack_block};
use crate::engine::sets::tablebase::{Damage, Material};
use crate::engine::{Game, GameKind, Position, Side};

/// Three kings against two in the double corners.
const THREE_KINGS: &str = "B:WK1,K32:BK14,K15,K18";

#[test]
fn five_pieces_match_the_reference_counts() {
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
    let engine = engine();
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
    let engine = engine();
    let rng = &mut rng(3);
    let mut seen = [0; 3];
    for material in
        Material::all(5).into_iter().filter(|material| material.men + material.enemy_men > 1)
    {
        for _ in 0..3 {
            let position = random_ending(material, rng);
            let wdl = position.wdl(&engine.eval_data.american).unwrap();
            let game = Game::new(Position::American(position));
            let choice = choice(&game, Level::MASTER, 0);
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
    assert_eq!(Verdict::of(GameKind::American, best, thrown), Some(Verdict::Blunder));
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
