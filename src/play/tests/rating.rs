//! Ratings, and the level that suits a person.

use std::fs;
use std::time::{Duration, Instant};

use rand::Rng;

use super::home::{Home, VS_COMPUTER, act, play};
use crate::engine::ai::Level;
use crate::engine::tests::{american, rng, start};
use crate::engine::{GameKind, Name, Seat, pdn};
use crate::play::rating::{self, Rating};
use crate::play::{GameCommand, GameController, Session};
use crate::store::Folders;
use crate::store::people::Person;
use crate::store::results::{PlayerResult, RatedGame, Results};

fn rated_games(folders: &Folders) -> anyhow::Result<Vec<RatedGame>> {
    Ok(rating::load(folders)?.games)
}

/// Each level scores about two thirds against the one below.
fn settles_at(strength: u8, seed: u64) -> u8 {
    let mut rng = rng(seed);
    let mut rating = Rating::default();
    for _ in 0..8 {
        let level = rating.suited_level();
        let odds = 2f64.powf(f64::from(strength) - f64::from(level.number()));
        rating.add(
            level,
            if rng.random_bool(odds / (1.0 + odds)) {
                PlayerResult::Won
            } else {
                PlayerResult::Lost
            },
        );
    }
    rating.suited_level().number()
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
fn a_win_over_a_far_weaker_level_proves_nothing_and_nor_does_a_loss_to_a_far_stronger_one() {
    let suited_after = |games: &[(u8, PlayerResult)]| {
        let mut rating = Rating::default();
        games
            .iter()
            .for_each(|&(level, result)| rating.add(Level::at_step(level).unwrap(), result));
        rating.suited_level().number()
    };
    let (won, lost) = (PlayerResult::Won, PlayerResult::Lost);
    for foregone in [(1, won), (3, won), (9, lost), (20, lost)] {
        assert_eq!(suited_after(&[foregone; 30]), 6);
        assert_eq!(suited_after(&[foregone, (6, lost)]), suited_after(&[(6, lost)]));
    }
    assert!(suited_after(&[(5, won)]) > 6 && suited_after(&[(12, won)]) > 6);
    assert!(suited_after(&[(7, lost)]) < 6 && suited_after(&[(1, lost)]) < 6);
}

#[test]
fn only_a_whole_unassisted_game_counts_and_only_once() {
    let home = Home::new();
    let resign = |game, help: Option<GameCommand>| {
        let mut controller = home.controller(game, VS_COMPUTER);
        play(&mut controller, "11-15 23-19");
        help.map(|help| act(&mut controller, help));
        act(&mut controller, GameCommand::Resign);
        controller
    };
    resign(start(GameKind::American), Some(GameCommand::TakeHelp));
    resign(american("B:W23,24:B11,12"), None);
    assert_eq!(rated_games(&home.services.folders).unwrap(), []);

    let mut controller = resign(start(GameKind::American), None);
    act(&mut controller, GameCommand::Undo);
    play(&mut controller, "8-11");
    act(&mut controller, GameCommand::Resign);
    let games = rated_games(&home.services.folders).unwrap();
    assert_eq!(
        games.iter().map(|game| (game.level, game.player_result)).collect::<Vec<_>>(),
        [(Level::CASUAL, PlayerResult::Lost)]
    );
    assert!(Rating::of(&games, &Person::default(), GameKind::American).points().is_some());
    assert_eq!(Rating::of(&games, &Person::default(), GameKind::Simple).points(), None);
    assert_eq!(
        Rating::of(&games, &Person::named(Name::new("Ann").as_ref()), GameKind::American).points(),
        None
    );
}

#[test]
fn a_game_that_was_saved_without_an_id_and_then_forks_is_rated_once() {
    let home = Home::new();
    play(&mut home.controller(start(GameKind::American), VS_COMPUTER), "11-15 23-19");
    let path = home.games().remove(0);
    let text = home.only_game();
    let without_id: String =
        text.split_inclusive('\n').filter(|line| !line.contains("GameId")).collect();
    assert_ne!(text, without_id);
    fs::write(&path, without_id).unwrap();
    for (mut copy, moves) in [(home.resume(&path), "8-11"), (home.resume(&path), "9-14")] {
        play(&mut copy, moves);
    }
    let said: Vec<String> = home
        .games()
        .iter()
        .flat_map(|fork| act(&mut home.resume(fork), GameCommand::Resign))
        .collect();
    assert_eq!(said.iter().filter(|line| line.contains("finished once before")).count(), 1);
    assert_eq!((home.games().len(), rated_games(&home.services.folders).unwrap().len()), (2, 1));
}

#[test]
fn a_game_with_moves_redone_from_a_record_is_not_rated() {
    let home = Home::new();
    let mut record = start(GameKind::American).with_written_moves("11-15 23-19").unwrap();
    record.go_to_main(0);
    let mut controller = home.controller(record, VS_COMPUTER);
    assert_eq!(act(&mut controller, GameCommand::Redo), ["Redone."]);
    play(&mut controller, "8-11");
    act(&mut controller, GameCommand::Resign);
    assert_eq!(rated_games(&home.services.folders).unwrap(), []);
}

#[test]
fn help_in_a_fork_leaves_the_game_unrated() {
    let home = Home::new();
    let mut ahead = home.controller(start(GameKind::American), VS_COMPUTER);
    play(&mut ahead, "11-15 23-19");
    let mut behind = home.resume(&home.games()[0]);
    play(&mut ahead, "8-11 22-17");
    act(&mut behind, GameCommand::TakeHelp);
    assert!(act(&mut ahead, GameCommand::Resign).concat().contains("help in another window"));
    assert_eq!(Results::load(&home.services.folders).unwrap().unwrap_or_default().games, []);
}

#[test]
fn results_that_a_spreadsheet_has_saved_keep_their_names() {
    let line = |name| format!("2026.01.02\ttriangle\t3\twon\t{name}\n");
    let text = format!("overleap results 1\n{}{}", line("José"), line("Zoë"));
    let (latin, _, _) = encoding_rs::WINDOWS_1252.encode(&text);
    let mixed = [&latin[..latin.len() - line("Zoe").len()], line("Zoë").as_bytes()].concat();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [latin.to_vec(), mixed, utf16] {
        let home = Home::new();
        let file = home.services.folders.data("results.tsv").unwrap();
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, bytes).unwrap();
        let games = rated_games(&home.services.folders).unwrap();
        assert_eq!(games[1].person, Name::new("Zoë"));
        games[0].record(&home.services.folders).unwrap();
        assert!(fs::read_to_string(&file).unwrap().starts_with(&text));
    }
}

#[test]
fn results_from_before_there_were_ratings_are_carried_over() {
    let home = Home::new();
    for seat in ["human", "human:Ann"] {
        let session = Session::new(
            start(GameKind::Triangle),
            [seat, "club"].map(|text| text.parse::<Seat>().unwrap()),
        );
        let mut controller = GameController::new(session, &home.services, Instant::now());
        play(&mut controller, "@1");
        controller.act(GameCommand::Resign, Instant::now());
        controller.await_saving(Duration::MAX);
    }
    let recorded = rated_games(&home.services.folders).unwrap();
    let file = home.services.folders.data("results.tsv").unwrap();
    fs::remove_file(&file).unwrap();
    let mut gathered = rated_games(&home.services.folders).unwrap();
    gathered.sort_by_key(|game| game.person.is_some());
    assert_eq!((gathered, recorded.len()), (recorded, 2));

    fs::write(&file, include_str!("../../../tests/fixtures/format-2/results.tsv")).unwrap();
    let games = rated_games(&home.services.folders).unwrap();
    assert_eq!(
        Rating::of(&games, &Person::named(Name::new("ann").as_ref()), GameKind::Simple).games,
        [(Level::NOVICE, PlayerResult::Won), (Level::CASUAL, PlayerResult::Lost)]
    );
    assert_eq!(
        Rating::of(&games, &Person::default(), GameKind::American).games,
        [(Level::MASTER, PlayerResult::Drawn)]
    );
}

#[test]
fn a_clock_in_parts_of_a_second_and_a_suited_level_are_resumed() {
    let home = tempfile::tempdir().unwrap();
    let control = "0.51+0.5".parse().ok();
    let seats = [Seat::HUMAN, Seat::Computer(Level::NOVICE)];
    let session = Session::new(start(GameKind::Triangle), seats).with_clock(control).suited(true);
    let path = home.path().join("game.pdn");
    std::fs::write(&path, pdn::write(&session.record(Instant::now()))).unwrap();
    let resumed = Session::load(&path).unwrap();
    assert_eq!((resumed.clock().map(|clock| clock.control), resumed.is_suited), (control, true));
}
