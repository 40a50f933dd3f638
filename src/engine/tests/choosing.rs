//! What `choose_move` promises.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::strategies::{config, position};
use super::{after, american, at, choice, choice_by, engine, played_out, start};
use crate::engine::ai::{Budget, Level, Seed, Style, choose_move};
use crate::engine::search::Value;
use crate::engine::{Game, GameKind, Side};

proptest! {
    #![proptest_config(config(90))]

    #[test]
    fn every_level_answers_any_position_legally_even_when_stopped(position in position(), seed: u64) {
        let game = Game::new(position);
        for level in Level::named() {
            let style = Style::of(level, game.kind(), Seed::Free(seed));
            match choose_move(&game, &style, Budget::Usual, &engine(), &AtomicBool::new(true)).chosen {
                Some(chosen) => prop_assert!(position.moves().contains(&chosen)),
                None => prop_assert_eq!(position.moves(), []),
            }
        }
    }
}

#[test]
fn a_finished_game_has_no_move_and_a_result() {
    let answer = choice(&after(american("B:W17:B14"), "14x21"), Level::MASTER, 0);
    assert_eq!((answer.chosen, answer.value), (None, Value::Loss(0)));
}

#[test]
fn openings_vary_at_every_level_and_a_seed_repeats_them() {
    let surest = Level::MASTER.gentler().unwrap();
    for kind in [GameKind::American, GameKind::Simple] {
        for level in Level::named().into_iter().chain([surest]) {
            let opening = |seed| {
                (0..4).fold(start(kind), |mut game, _| {
                    let chosen =
                        choice_by(&engine(), &game, level, Budget::Nodes(10_000), seed).chosen;
                    game.play(chosen.unwrap()).unwrap();
                    game
                })
            };
            let first = opening(0);
            assert_eq!(first, opening(0));
            let mut reached = HashSet::from([*first.position()]);
            let reaches_three = |seed| {
                reached.insert(*opening(seed).position());
                reached.len() >= 3
            };
            assert!((1..8).any(reaches_three), "{level} at {kind}");
        }
    }
}

#[test]
fn club_beats_beginner_at_every_game() {
    for &kind in GameKind::ALL {
        let wins = |side: Side, seed| {
            let levels =
                Side::BOTH.map(|seat| if seat == side { Level::CLUB } else { Level::BEGINNER });
            played_out(start(kind), levels, seed).outcome().unwrap().winner == Some(side)
        };
        assert!(
            (0..10).filter(|&seed| wins(Side::BOTH[seed as usize % 2], seed)).count() >= 8,
            "{kind}"
        );
    }
}

#[test]
fn levels_go_by_number_and_by_name() {
    assert!((1..=20).map(|step| step.to_string().parse().ok()).eq(Level::all().map(Some)));
    assert_eq!(
        ["20", "Master", "12"].map(|text| text.parse().ok()),
        [Level::MASTER, Level::MASTER, Level::CLUB].map(Some)
    );
    assert!(["0", "21", "-1", ""].iter().all(|text| text.parse::<Level>().is_err()));
}

#[test]
fn the_gentlest_step_is_lenient_but_takes_a_win() {
    let jumps = |game: Game| {
        let chosen = |seed| choice(&game, Level::GENTLEST, seed).chosen.unwrap();
        (0..40).filter(|&seed| chosen(seed).captures() > 0).count()
    };
    assert_eq!(jumps(at(GameKind::Simple, "B:W14,23,31,32:B1,2,3,9")), 0);
    assert_eq!(jumps(at(GameKind::Triangle, "T:T.....TS.")), 40);
}

#[test]
fn casual_gives_nothing_to_a_plain_capture() {
    let opened = after(start(GameKind::American), "9-14");
    assert!(opened.position().gives_away(opened.position().read_move("21-17").unwrap()));
    for game in [opened, after(start(GameKind::Simple), "9-14")] {
        assert!((0..300).all(|seed| {
            !game.position().gives_away(choice(&game, Level::CASUAL, seed).chosen.unwrap())
        }));
    }
}

#[test]
fn club_knows_the_king_endings() {
    for (seed, ending) in (0..).zip(["B:WK32:BK1,K2", "B:WK5:BK29,K30", "B:WK1,K32:BK14,K15,K18"]) {
        let game = played_out(american(ending), [Level::CLUB, Level::MASTER], seed);
        assert_eq!(game.outcome().unwrap().winner, Some(Side::First), "{ending}");
    }
}

#[test]
fn master_repeats_only_when_it_is_worse() {
    let behind = after(american("B:WK1:BK18,K19,K20,K23"), "23-27 1-5 27-23 5-1 23-27 1-5 27-23");
    assert_eq!(choice(&behind, Level::MASTER, 0).value.score(), 0);
    assert_eq!(choice(&behind, Level::MASTER, 0).chosen.unwrap().to_string(), "5-1");
    let ahead = after(american("W:WK1:BK18,K19,K23"), "1-5 23-27 5-1 27-23 1-5 23-27 5-1");
    assert_eq!(
        played_out(ahead, [Level::MASTER; 2], 0).outcome().unwrap().winner,
        Some(Side::First)
    );
}

#[test]
fn simple_checkers_is_a_race_of_spare_moves() {
    assert_eq!(
        choice(&at(GameKind::Simple, "B:W1,2,3,9:B12"), Level::MASTER, 0).value,
        Value::Win(3)
    );
}

/// Any change to the search or the weights changes this count. A deliberate one is judged by a
/// match, and the figure in `docs/lab.md` changes with it.
#[test]
fn the_bench_searches_the_same_nodes() {
    let mut nodes = 0;
    for line in include_str!("../../../assets/bench.tsv").lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let game = at(fields[0].parse().unwrap(), fields[1]);
        let style =
            Style { varies_opening: false, ..Style::of(Level::MASTER, game.kind(), Seed::Free(0)) };
        let budget = Budget::FirstOf { time: None, depth: fields[2].parse().ok(), nodes: None };
        nodes += choose_move(
            &game,
            &style,
            budget,
            &engine().with_empty_tt(2048),
            &AtomicBool::new(false),
        )
        .nodes;
    }
    assert_eq!(nodes, 750_705);
}
