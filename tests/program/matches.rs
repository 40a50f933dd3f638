//! `overleap match`.

use crate::workshop::{Workshop, assert_has};
use crate::{json_lines, run};

#[test]
fn sides_alternate_and_each_opening_is_played_from_both() {
    let shop = Workshop::new();
    let output =
        shop.run("match american Novice random --games 5 --seed 1 --json --pdn games.pdn", "");
    let games = json_lines(&output.out);
    let firsts: Vec<&str> = games.iter().map(|game| game["first"].as_str().unwrap()).collect();
    assert_eq!(firsts, ["Novice", "random", "Novice", "random", "Novice"]);
    assert_eq!(
        games[1],
        serde_json::json!({"game": 2, "first": "random", "second": "Novice", "winner": "second", "plies": games[1]["plies"], "forfeit": null})
    );

    let checked = json_lines(&shop.run("check games.pdn --json", "").out);
    assert!(
        checked.len() == 5
            && checked
                .iter()
                .zip(&games)
                .all(|(read, game)| read["error"].is_null() && read["plies"] == game["plies"])
    );
    let text = std::fs::read_to_string(shop.folder().join("games.pdn")).unwrap();
    let openings: Vec<Vec<&str>> = text
        .lines()
        .filter(|line| line.starts_with("1. "))
        .map(|line| line.split(' ').take(5).collect())
        .collect();
    assert!(
        openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3],
        "{openings:?}"
    );
}

#[test]
fn a_seed_repeats_a_match_on_any_number_of_cores() {
    let games =
        |options| run(&format!("match simple novice beginner --games 8 --json {options}")).out;
    assert_eq!(games("--seed 3 --jobs 1"), games("--seed 3 --jobs 4"));
    assert_ne!(games("--seed 3"), games("--seed 4"));
}

#[test]
fn two_players_get_a_score_and_more_get_a_ranking() {
    let two = run("match simple random club --games 20 --seed 1").out;
    assert_has(
        &two,
        &["random      0     0    20    0.0%  0.0% to 24.7%", "club is the stronger."],
    );
    let three = run("match simple random club novice --games 6 --seed 1").out;
    assert_has(&three, &["Simple checkers: 18 games", "1. club", "2. novice", "3. random"]);
}

#[test]
fn a_lone_player_is_placed_on_the_ladder_and_held_to_exact_results() {
    let perfect = run("match triangle master --games 6 --seed 1").out;
    assert_has(
        &perfect,
        &["master's step on the ladder is 20 (master).", "kept the best result: 100.0%."],
    );
    assert_has(&run("match triangle random --width 3").out, &["its step cannot be told"]);
    let aimless = run("match triangle random --games 10 --seed 1").out;
    assert_has(&aimless, &["It first threw one away in game 1, at T:", "which loses."]);
    assert_has(
        &run("match simple 3 --games 30 --seed 1").out,
        &["step on the ladder is 3 (beginner)."],
    );
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    for (args, status, cause) in [
        ("triangle", 2, "<WHO>"),
        ("triangle human club", 2, "no player can be a person"),
        ("triangle a\u{9b}2Jb club", 2, "'a\u{fffd}2Jb'"),
        ("triangle bot: club", 2, "put a command after the colon"),
        ("triangle club club --games 0", 2, "--games"),
        ("triangle club club --position S:....T", 1, "nothing to play"),
        ("triangle bot:no-such-program club", 1, "cannot start: no-such-program"),
        ("triangle hub:engine club", 1, "can only play American checkers"),
        ("triangle club club --pdn tests/fixtures/club.pdn", 1, "something other than a match"),
        ("triangle club club --pdn no/such/folder.pdn", 1, "cannot write no/such/folder.pdn"),
    ] {
        let output = run(&format!("match {args}"));
        assert_eq!((output.status, &*output.out), (status, ""), "{args}");
        assert_has(&output.err, &[cause]);
    }
}

#[test]
fn a_hub_engine_plays() {
    let engine = format!("hub:\"{}\" hub", crate::PROGRAM);
    let args = format!(
        "match american {} random --games 2 --time 5 --json",
        shlex::try_quote(&engine).unwrap()
    );
    let games = json_lines(&Workshop::new().run(&args, "").out);
    assert_eq!(
        games.iter().map(|game| game["winner"].as_str()).collect::<Vec<_>>(),
        [Some("first"), Some("second")]
    );
}
