use crate::Home;

#[test]
fn a_game_is_told_in_words_without_escape_codes() {
    let home = Home::new();
    let output = home.run(
        "play american --second human --position B:W14,23,30:B9 --plain",
        "moves\n9-13\nhint\n9x27\nundo\nboard\nhelp\n",
    );
    for line in [
        "Dark to move. You must jump.",
        "Moves: 9x18x27",
        "You must jump with 9.",
        "Hint: 9x18x27. It is the only legal move.",
        "Dark jumps from 9 to 18 to 27, taking 14 and 23 (9x18x27).",
        "Undone.",
        "Light: on 14, 23 and 30.",
    ] {
        assert!(output.out.lines().any(|said| said == line), "no {line:?} in\n{}", output.out);
    }
    assert!(output.status == 0 && !output.out.contains('\x1b') && home.saved_games().is_empty());
}

#[test]
fn a_move_that_would_draw_by_repetition_is_named_first() {
    let moves = "4-8\n29-25\n8-4\n25-29\n4-8\n29-25\n8-4\n";
    let output =
        Home::new().run("play american --second human --position B:WK29:BK4 --plain", moves);
    assert_eq!(output.out.matches("draws").count(), 1);
    assert!(output.out.ends_with("Light to move. 25-29 draws by repetition.\n"), "{}", output.out);
}

#[test]
fn the_computer_plays_a_whole_game_and_a_seed_repeats_it() {
    let game = |seed| {
        Home::new()
            .run(&format!("play simple --first novice --second casual --plain --seed {seed}"), "")
            .out
    };
    assert!(game(1).lines().last().unwrap().starts_with("Game over. "));
    assert!(game(1) == game(1) && game(1) != game(2));
}

#[test]
fn the_plain_menu_starts_a_game_in_ascii_if_asked() {
    let output = Home::new().run("--plain --ascii", "checkers\n1\n@1\nquit\n1-2\n").out;
    assert!(
        output.is_ascii()
            && output.contains("two forms")
            && output.contains("Square places a piece on 9 (@9).")
            && !output.contains("(1-2)")
    );
}

#[test]
fn a_saved_game_resumes_in_the_same_file() {
    let home = Home::new();
    home.run("play triangle --second human --plain --save", "@1\n");
    assert!(home.run("resume --plain", "@9\n").out.contains("Position: S:T........"));
    let saved = home.saved_games();
    assert!(saved.len() == 1 && std::fs::read_to_string(&saved[0]).unwrap().contains("1. @1 @9 *"));
}

#[test]
fn a_file_is_stepped_through_and_played_on() {
    let output =
        Home::new().run("open tests/fixtures/club.pdn --plain", "1\nnext\nnext\nplay\n15x22\n").out;
    assert!(
        output.contains("(11-15). The usual start.")
            && output.contains("Or: 23-19 8-11")
            && output.contains("(15x22)."),
        "{output}"
    );
}

#[test]
fn a_broken_settings_file_is_reported_and_left_alone() {
    let home = Home::new();
    let settings = home.0.path().join("overleap/settings.toml");
    let text = "[look]\ntheme = \"nobody\"\n";
    std::fs::create_dir(settings.parent().unwrap()).unwrap();
    std::fs::write(&settings, text).unwrap();
    let output = home.run("play triangle --second human --plain", "@1\n");
    assert!(output.err.contains("line 2") && output.err.contains("nobody"), "{}", output.err);
    assert!(output.out.contains("(@1)"), "{}", output.out);
    assert_eq!(std::fs::read_to_string(&settings).unwrap(), text);
}

#[test]
fn another_kind_of_draughts_is_not_played_on() {
    let home = Home::new();
    let file = home.0.path().join("ten.pdn");
    std::fs::write(&file, "[GameType \"20\"] 32-28 *").unwrap();
    let output = home.run(&format!("open {} --plain", file.display()), "play\n11-15\n").out;
    assert!(output.contains("Cannot open this game") && !output.contains("(11-15)"), "{output}");
}

#[test]
fn people_are_spoken_of_by_name() {
    let home = Home::new();
    let said = home
        .run(
            "play american --first human:ann --second human:Ben --plain",
            "11-15\ndraw\nno\nresign\n",
        )
        .out;
    for line in [
        "ann plays Dark. Ben plays Light.",
        "ann moves from 11",
        "Ben to move.",
        "Does ann accept a draw?",
        "ann wins: Ben resigned.",
    ] {
        assert!(said.contains(line), "no {line:?} in\n{said}");
    }
    let blank = home.run("play triangle --first human: --plain", "");
    assert!(blank.status == 2 && blank.err.contains("put a name after the colon"));
}
