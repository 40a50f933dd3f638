//! Ratings, and the level that suits a person.

use std::fs;
use std::time::{Duration, Instant};

use rand::Rng;

use super::sitting::{DUEL, Home, act, play};
use crate::engine::ai::Level;
use crate::engine::tests::{american, rng, start};
use crate::engine::{GameKind, Name, Seat, Who, pdn};
use crate::play::rating::{Rating, rated_games};
use crate::play::{Act, Session, Table};
use crate::store::results::Fortune;

/// Each step scores about two thirds against the one below.
fn settles_at(strength: u8, seed: u64) -> u8 {
    let mut rng = rng(seed);
    let mut rating = Rating::default();
    for _ in 0..8 {
        let level = rating.suited_level();
        let odds = 2f64.powf(f64::from(strength) - f64::from(level.step()));
        rating.add(
            level,
            if rng.random_bool(odds / (1.0 + odds)) { Fortune::Won } else { Fortune::Lost },
        );
    }
    rating.suited_level().step()
}

#[test]
fn eight_games_bring_it_within_two_steps_of_most_players() {
    let near = |strength: u8| {
        (0..200).filter(|&seed| settles_at(strength, seed).abs_diff(strength) <= 2).count()
    };
    let counts: Vec<usize> = (1..=20).map(near).collect();
    assert!(counts.iter().all(|&count| count >= 150), "{counts:?}");
}

#[test]
fn only_a_whole_unassisted_game_counts_and_only_once() {
    let home = Home::new();
    let resign = |game, help: Option<Act>| {
        let mut table = home.table(game, DUEL);
        play(&mut table, "11-15 23-19");
        help.map(|help| act(&mut table, help));
        act(&mut table, Act::Resign);
        table
    };
    resign(start(GameKind::American), Some(Act::TakeHelp));
    resign(american("B:W23,24:B11,12"), None);
    assert_eq!(rated_games(&home.room.folders).unwrap(), []);

    let mut table = resign(start(GameKind::American), None);
    act(&mut table, Act::Undo);
    play(&mut table, "8-11");
    act(&mut table, Act::Resign);
    let games = rated_games(&home.room.folders).unwrap();
    assert_eq!(
        games.iter().map(|game| (game.level, game.fortune)).collect::<Vec<_>>(),
        [(Level::CASUAL, Fortune::Lost)]
    );
    assert!(Rating::of(&games, None, GameKind::American).suited_level() < Level::NOVICE);
    assert_eq!(Rating::of(&games, None, GameKind::Simple).points(), None);
    assert_eq!(Rating::of(&games, Name::new("Ann").as_ref(), GameKind::American).points(), None);
}

#[test]
fn results_from_before_there_were_ratings_are_carried_over() {
    let home = Home::new();
    for seat in ["human", "human:Ann"] {
        let session = Session::new(
            start(GameKind::Triangle),
            [seat, "club"].map(|text| text.parse::<Seat>().unwrap()),
        );
        let mut table = Table::new(session, &home.room, Instant::now());
        play(&mut table, "@1");
        table.act(Act::Resign, Instant::now());
        table.await_saving(Duration::MAX);
    }
    let recorded = rated_games(&home.room.folders).unwrap();
    let file = home.room.folders.data("results.tsv").unwrap();
    fs::remove_file(&file).unwrap();
    let mut gathered = rated_games(&home.room.folders).unwrap();
    gathered.sort_by_key(|game| game.person.is_some());
    assert_eq!((gathered, recorded.len()), (recorded, 2));

    fs::write(&file, include_str!("../../../tests/fixtures/format-2/results.tsv")).unwrap();
    let games = rated_games(&home.room.folders).unwrap();
    assert_eq!(
        Rating::of(&games, Name::new("ann").as_ref(), GameKind::Simple).fortunes,
        [Fortune::Won, Fortune::Lost]
    );
    assert_eq!(Rating::of(&games, None, GameKind::American).fortunes, [Fortune::Drawn]);
}

#[test]
fn a_clock_in_parts_of_a_second_and_a_suited_level_are_resumed() {
    let home = tempfile::tempdir().unwrap();
    let control = "0.51+0.5".parse().ok();
    let seats = [Who::Human, Who::Computer(Level::NOVICE)];
    let session = Session::new(start(GameKind::Triangle), seats).with_clock(control).suited(true);
    let path = home.path().join("game.pdn");
    std::fs::write(&path, pdn::write(&session.record(Instant::now()))).unwrap();
    let resumed = Session::load(&path).unwrap();
    assert_eq!((resumed.clock().map(|clock| clock.control), resumed.is_suited), (control, true));
}
