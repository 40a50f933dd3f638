//! Saved games, and what they add up to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::home::{HOT_SEAT, Home, VS_COMPUTER, act, play, said};
use crate::engine::ai::Level;
use crate::engine::tests::strategies::{config, file};
use crate::engine::tests::{american, start};
use crate::engine::{GameKind, Move, Name, Outcome, Seat, Side, Termination, pdn};
use crate::play::history::{self, Summary, Tally};
use crate::play::{GameCommand, GameController, Services, Session, rating};
use crate::store::Folders;
use crate::store::results::Results;
use crate::words;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/{name}.pdn"))
}

/// Saves a new game, and returns its file.
fn saved(home: &Home, moves: &str) -> PathBuf {
    let known = home.games();
    play(&mut home.controller(start(GameKind::American), VS_COMPUTER), moves);
    home.games().into_iter().find(|path| !known.contains(path)).unwrap()
}

fn latest_unfinished(home: &Home) -> Session {
    history::latest_unfinished(
        &home.services.game_store,
        &Default::default(),
        &AtomicBool::new(false),
    )
    .unwrap()
}

fn tallies(home: &Home) -> Vec<Tally> {
    let summaries: Vec<_> =
        home.games().iter().map(|path| Summary::of(&Session::load(path).unwrap())).collect();
    history::tallies(summaries.iter()).into_values().collect()
}

#[test]
fn the_first_format_still_opens_whole() {
    let open = |name: &str| Session::load(&fixture(&format!("format-1/{name}"))).unwrap();
    let triangle = open("triangle");
    assert_eq!(triangle.game().position().to_string(), "T:.T...S.");
    assert_eq!(
        Move::list(&triangle.game().main_moves().collect::<Vec<_>>()),
        "@1 @7 1-2 7-6 @1 6-5"
    );
    assert_eq!(triangle.person_vs_computer(), Some((Side::First, Level::MASTER)));
    assert_eq!((triangle.seed, triangle.is_assisted), (Some(5), true));
    assert_eq!(
        pdn::write(&triangle.record(Instant::now())),
        fs::read_to_string(fixture("format-2/triangle")).unwrap()
    );

    let simple = open("simple-checkers");
    assert_eq!((simple.seats().clone(), simple.game().ply()), (HOT_SEAT, 3));
    assert_eq!(simple.game().outcome(), Some(Outcome::win(Side::First, Termination::Resignation)));

    let american = open("american-checkers");
    assert_eq!(Move::list(&american.game().played()), "10x19x26 22-17");
    let clock = american.clock().unwrap();
    assert_eq!(clock.control.to_string(), "5+3");
    assert_eq!(
        Side::BOTH.map(|side| clock.left(side, Instant::now()).as_millis()),
        [299_999, 302_991]
    );
}

#[test]
fn in_the_first_format_the_second_ones_tags_are_a_persons() {
    let home = Home::new();
    let path = saved(&home, "11-15 22-18");
    let first_format = "Format \"1\"]\n[PliesPlayed \"1\"]";
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("Format \"2\"]", first_format))
        .unwrap();
    play(&mut home.resume(&path), "15x22");
    assert_eq!(Session::load(&path).unwrap().game().ply(), 3);
    assert!(home.only_game().contains("[PliesPlayed \"1\"]"));
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn any_name_comes_back_from_a_saved_game(text in r#"[a-z?*"'“”\\\[\]{}():%\x00-\x20é界]{1,12}|\PC{1,9}"#) {
        let Ok(seat) = format!("human:{text}").parse::<Seat>() else { return Ok(()) };
        let home = Home::new();
        let session = Session::new(start(GameKind::Simple), [seat.clone(), Seat::HUMAN]);
        play(&mut GameController::new(session, &home.services, Instant::now()), "11-15");
        let loaded = Session::load(&home.games()[0]).unwrap();
        prop_assert_eq!(loaded.seat(Side::First), &seat);
        prop_assert_eq!(loaded.game().tags.get("Black"), seat.name().map(Name::as_str));
    }
}

#[test]
fn the_second_format_opens_whole() {
    let open = |name: &str| {
        let path = fixture(&format!("format-2/{name}"));
        let session = Session::load(&path).unwrap();
        assert_eq!(pdn::write(&session.record(Instant::now())), fs::read_to_string(path).unwrap());
        session
    };
    let triangle = open("triangle");
    assert_eq!((triangle.game().ply(), triangle.game().main_moves().count()), (4, 6));
    let series = open("series");
    assert_eq!(series.seat(Side::Second).to_string(), "human:Ann \"A\"");
    assert_eq!((series.series().wins(Side::First), series.player_one()), (1, Side::Second));
    let program = open("program");
    assert_eq!(program.programs_to_permit()[0].text(), "sh \"my bot.sh\"");
    assert_eq!(program.game().outcome(), Some(Outcome::win(Side::First, Termination::Forfeit)));
    let annotated = open("annotated");
    assert_eq!(
        annotated.game().outcome(),
        Some(Outcome::win(Side::First, Termination::Resignation))
    );
    assert_eq!(
        (annotated.seats().clone(), annotated.seed, annotated.given_plies),
        (VS_COMPUTER, None, 1)
    );
    assert_eq!(annotated.date(), Some("2026.12.25"));
    assert_eq!(annotated.clock().unwrap().control.to_string(), "5+3");
}

#[test]
fn a_game_and_results_with_ids_open_whole() {
    let path = fixture("game-ids/triangle");
    let session = Session::load(&path).unwrap();
    assert_eq!(pdn::write(&session.record(Instant::now())), fs::read_to_string(&path).unwrap());

    let folders = Folders::under(path.parent().unwrap());
    let results = Results::load(&folders).unwrap().unwrap();
    assert_eq!(results.games[1], rating::rated_game(&session).unwrap());
    assert_eq!((results.games.len(), &results.games[0].id, results.bad_lines), (2, &None, vec![]));
}

#[test]
fn a_persons_edits_outlive_undo_redo_and_playing_on() {
    let home = Home::new();
    let path = saved(&home, "11-15 23-19 8-11 22-17");
    let tags = "[Termination \"adjourned\"]\n[My-Note \"x\"]\n[Black Elo \"1500\"]\n";
    let notes = "8-11! {two\n  lines} (2. 9-14 {or this}) 22-17";
    let edited = fs::read_to_string(&path).unwrap().replace("8-11 22-17", notes);
    fs::write(&path, format!("{{above}}\n% and a line\n{tags}{edited}Try 9-13 (next time :)\n"))
        .unwrap();

    let mut controller = home.resume(&path);
    act(&mut controller, GameCommand::Undo);
    assert!(home.only_game().contains(notes));
    act(&mut controller, GameCommand::Redo);
    play(&mut controller, "4-8");
    act(&mut controller, GameCommand::Resign);
    let text = home.only_game();
    for kept in [
        "{above}\n% and a line\n[Event",
        tags,
        notes,
        "[Black \"Human\"]",
        "*\n% Try 9-13 (next time :)\n",
    ] {
        assert!(text.contains(kept), "no {kept:?} in\n{text}");
    }
    assert_eq!(Session::load(&path).unwrap().game().outcome(), controller.game().outcome());
}

#[derive(Clone, Debug)]
enum Deed {
    GameCommand(GameCommand),
    Play(Index),
    Resume,
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn any_game_that_is_played_on_saved_and_resumed_keeps_all_that_was_read(
        file in file(),
        from in 0..12usize,
        has_clock: bool,
        deeds in vec(prop_oneof![
            3 => proptest::sample::select(&[GameCommand::Undo, GameCommand::Undo, GameCommand::Redo, GameCommand::Resign][..]).prop_map(Deed::GameCommand),
            3 => any::<Index>().prop_map(Deed::Play),
            1 => Just(Deed::Resume),
        ], 0..16),
    ) {
        let home = Home::new();
        let mut game = pdn::read(&file.text).next().unwrap().game;
        game.go_to(from);
        let session = Session::new(game, HOT_SEAT).with_clock("5+3".parse().ok().filter(|_| has_clock));
        let mut controller = GameController::new(session, &home.services, Instant::now());
        for deed in deeds {
            let moves = controller.game().legal_moves();
            match deed {
                Deed::GameCommand(act) => controller.act(act, Instant::now()),
                Deed::Play(choice) if !moves.is_empty() => controller.act(GameCommand::Play(*choice.get(&moves)), Instant::now()),
                Deed::Resume if controller.session().has_begun() => {
                    said(&mut controller);
                    let resumed = home.resume(&home.games()[0]);
                    let (now, before) = (resumed.session(), controller.session());
                    prop_assert_eq!((now.finish, now.seed, now.seats().clone()), (before.finish, None, HOT_SEAT));
                    prop_assert_eq!((now.is_assisted, now.clock.is_some()), (before.is_assisted, has_clock));
                    prop_assert!(now.finish.is_some() || now.game.played() == before.game.played());
                    controller = resumed;
                }
                _ => {}
            }
        }
        said(&mut controller);
        file.assert_is_all_in(&pdn::write(&controller.session().record(Instant::now())));
        if controller.session().has_begun() {
            file.assert_is_all_in(&home.only_game());
        }
    }
}

#[test]
fn odd_edits_neither_stop_a_game_nor_cost_it_a_move() {
    let home = Home::new();
    let path = saved(&home, "11-15 22-18");
    let whole = fs::read_to_string(&path).unwrap();
    let cases = [
        ("[Date", "[Event \"Second\"]\n[Date", "[Event \"Second\"]"),
        ("[Date", "[BlackClock \"5\"]\n[Date", "[BlackClock \"5\"]"),
        ("[Date", "[Seed \"007\"]\n[Date", "[Seed \"007\"]"),
        ("[Date", "[Termination \"time\"]\n[Date", "[Termination \"time\"]"),
        ("[Date", "[BlackSeat \"window\"]\n[Date", "[BlackSeat \"window\"]"),
        ("[GameType", "[Result \"maybe\"]\n[GameType", "Result \"maybe\"]"),
        ("\"*\"]", "\"0-1\"]\n[Termination \"in disgust\"]", "[Termination \"in disgust\"]"),
        ("11-15", "11-15 [see \"Lees\"]", "{[see \"Lees\"]}"),
        ("11-15", "11-15 a *good* move", "{a *good* move}"),
        ("22-18 *", "22-18 *\n[Source \"book\"]", "[Source \"book\"]"),
        ("22-18 *", "22-18 *\nSee also 9-13", "See also 9-13"),
    ];
    for (plain, edited, kept) in cases {
        fs::write(&path, whole.replace(plain, edited)).unwrap();
        let session = Session::load(&path).unwrap();
        assert_eq!(session.game().ply(), 2, "{edited}");
        let record = session.record(Instant::now());
        let played_on = Session::new(record.clone(), VS_COMPUTER).record(Instant::now());
        for text in [pdn::write(&record), pdn::write(&played_on)] {
            assert!(text.contains(kept), "no {kept:?} in\n{text}");
            fs::write(&path, &text).unwrap();
            assert_eq!(Session::load(&path).unwrap().game().ply(), 2, "{text}");
        }
    }
}

#[test]
fn resuming_continues_the_file_and_forks_only_on_a_conflict() {
    let home = Home::new();
    let path = saved(&home, "11-15");
    let mut copies = [home.resume(&path), home.resume(&path)];
    play(&mut copies[0], "22-18");
    assert_eq!(home.games(), [path.as_path()]);
    play(&mut copies[1], "24-20");
    assert_eq!(home.games().len(), 2);
    assert_eq!(Move::list(&Session::load(&path).unwrap().game().played()), "11-15 22-18");
    assert_eq!(Move::list(&latest_unfinished(&home).game().played()), "11-15 24-20");
}

#[test]
fn racing_programs_never_overwrite_each_other() {
    let home = Home::new();
    let original = Session::load(&saved(&home, "11-15")).unwrap();
    let replies = original.game().legal_moves();
    let folders = Folders::under(home.folder.path());
    std::thread::scope(|scope| {
        for reply in &replies {
            scope.spawn(|| {
                let mut controller = GameController::new(
                    original.clone(),
                    &Services::without_waker(&folders),
                    Instant::now(),
                );
                play(&mut controller, &reply.to_string());
            });
        }
    });
    let mut found: Vec<_> =
        home.games().iter().map(|path| Session::load(path).unwrap().game().played()[1]).collect();
    found.sort();
    assert_eq!(found, replies);
}

#[test]
fn a_finished_game_that_is_undone_and_played_on_counts_once() {
    let home = Home::new();
    let mut controller = home.controller(american("B:WK19:BK28"), VS_COMPUTER);
    play(&mut controller, "28-24 19x28");
    let lost = home.only_game();
    act(&mut controller, GameCommand::Undo);
    assert_eq!(home.only_game(), lost, "only looking back changes nothing");

    play(&mut controller, "28-32");
    assert_eq!(tallies(&home), []);
    act(&mut controller, GameCommand::OfferDraw);
    act(&mut controller, GameCommand::AgreeDraw);
    assert_eq!(tallies(&home), [Tally { drawn: 1, assisted: 1, ..Tally::default() }]);
    let text = home.only_game();
    assert!(
        text.contains("[EarlierResult \"0-1\"]") && text.contains("1. 28-32 (1. 28-24 19x28) *"),
        "{text}"
    );
}

#[test]
fn a_line_undone_at_every_ply_still_opens() {
    let home = Home::new();
    let mut game = crate::engine::tests::at(GameKind::Triangle, &format!("T:{}", ".".repeat(64)));
    while game.ply() < 140 {
        game.play(game.legal_moves()[0]).unwrap();
    }
    while game.back() {
        let ply = game.ply();
        game.play(*game.legal_moves().last().unwrap()).unwrap();
        game.go_to(ply);
    }
    let mut controller = home.controller(game, HOT_SEAT);
    play(&mut controller, "@1");
    assert!(home.only_game().replace('\n', "").contains(&")".repeat(101)));
    assert_eq!(latest_unfinished(&home).game().ply(), 1);
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_passed_over() {
    let home = Home::new();
    let older = saved(&home, "9-13");
    let path = saved(&home, "11-15 22-18");
    let whole = fs::read_to_string(&path).unwrap();
    let cases = [
        (whole.replace("Format \"2\"", "Format \"3\""), "newer Overleap"),
        (whole.replace("OverleapFormat", "Other"), "not a game saved by Overleap"),
        (whole.replace("22-18", "22-19"), "ply 2, 22-19"),
        (whole.replace("22-18 *", ""), "its end is missing"),
        (whole.replace("\"casual\"", "\"cat\""), "WhiteSeat cannot be \"cat\""),
        (whole.replace("\"*\"", "\"1-0\""), "do not lead to its result"),
        (whole.repeat(2), "more than one game"),
        (whole.replace("22-18 *", "* 22-18 *"), "more than one game"),
        (whole.replace("22-18 *", "a * b 22-18 * {end}"), "more than one game"),
        (String::new(), "holds no game"),
    ];
    for (text, cause) in cases {
        fs::write(&path, &text).unwrap();
        let error = words::files::load_error(&Session::load(&path).unwrap_err());
        assert!(error.contains(cause), "{error}");
        assert_eq!(latest_unfinished(&home).path(), Some(&*older));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn watched_games_are_saved_only_on_request() {
    let home = Home::new();
    let mut controller =
        home.controller(start(GameKind::American), [const { Seat::Computer(Level::CASUAL) }; 2]);
    play(&mut controller, "11-15");
    assert!(home.games().is_empty() && controller.document().has_unsaved_moves());
    let said = act(&mut controller, GameCommand::Save);
    assert_eq!(said, [format!("Saved as {}", home.games()[0].display())]);
    assert!(!controller.document().has_unsaved_moves());
}

#[test]
fn wins_and_losses_are_tallied() {
    let none = Tally::default();
    for (position, last, tally) in [
        ("B:W18:B14", "14x23", Tally { won: 3, ..none }),
        ("W:W18:B14", "18x9", Tally { lost: 3, ..none }),
    ] {
        let home = Home::new();
        for _ in 0..3 {
            play(&mut home.controller(american(position), VS_COMPUTER), last);
        }
        assert_eq!(tallies(&home), [tally]);
    }
}
