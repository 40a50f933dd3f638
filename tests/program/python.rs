//! Python files as players.

use crate::json_lines;
use crate::workshop::{CHECKERS, TRIANGLE, Workshop, assert_has, edited};

/// The cause of each game's forfeit; empty for a game without one.
fn forfeits(shop: &Workshop, args: &str) -> Vec<String> {
    let output = shop.run(&format!("match {args} --seed 1 --json"), "");
    assert_eq!(output.status, 0, "{}", output.err);
    json_lines(&output.out)
        .iter()
        .map(|game| game["forfeit"].as_str().unwrap_or_default().to_owned())
        .collect()
}

#[test]
fn files_play_as_they_stand_in_every_form() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("triangle.py", TRIANGLE);
    shop.write("checkers.py", CHECKERS);
    shop.write("helper.py", "def pick(moves): return list(moves[-1])");
    shop.write("last.py", "import helper\ndef choose_move(board, player, legal):\n    board.clear()\n    print('hm')\n    return helper.pick(legal)");
    shop.write(
        "spoiler.py",
        &edited(
            TRIANGLE,
            "    return max(moves(board, player),",
            "    legal, board.cells = moves(board, player), []\n    return max(legal,",
        ),
    );
    shop.write(
        "memo.py",
        &edited(
            TRIANGLE,
            "def choose_move(board, player):",
            "def choose_move(board, player, memo=None):\n    assert memo is None",
        ),
    );
    shop.write("optional.py", "def choose_move(board, player, moves=None): return moves[0]");
    for args in [
        "triangle memo.py optional.py",
        "triangle triangle.py last.py",
        "triangle spoiler.py random --width 12",
        "triangle triangle.py novice --position S:.T.T..S..",
        "simple checkers.py last.py",
        "american last.py random",
    ] {
        assert_eq!(
            forfeits(&shop, &format!("{args} --games 2 --jobs 1 --time 60000")),
            ["", ""],
            "{args}"
        );
    }
    assert!(!shop.folder().join("__pycache__").exists());
}

#[test]
fn a_file_without_a_board_of_its_own_is_given_lists() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("show.py", "def choose_move(board, player, legal):\n    print(board[0], board[-1], player, legal[0])\n    return legal[0]");
    let log = |args: &str| {
        shop.run(&format!("play {args} --first show.py --second human --plain"), "").err
    };
    assert_eq!(log("triangle --position T:T..S"), "▲ ■ ▲ (0, 1)\n");
    assert_eq!(
        log("american --position B:W32:BK1"),
        "[' ', 'B', ' ', ' ', ' ', ' ', ' ', ' '] [' ', ' ', ' ', ' ', ' ', ' ', 'w', ' '] False ((0, 1), (1, 0))\n"
    );
}

#[test]
fn a_failure_is_told_in_the_authors_own_terms_and_the_game_is_kept() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("game.py", "def choose_move(board, player):\n    return (None, 4)");
    let output = shop
        .run("play triangle --width 5 --second game.py --plain --save", "@1\n1-2\nretry\nquit\n");
    let lesson = "game.py returned (None, 4), which is not a legal move.\nSquare 4 is taken.\nLegal moves: (4, 3)\n\n\
        The call was choose_move(board, '■'), and the game's board is:\n  0    1    2    3    4\n[' ', '▲', ' ', ' ', '■']\n";
    assert_eq!((output.out.matches(lesson).count(), output.status), (2, 1), "{}", output.out);

    let ended = shop.run("resume --plain --run-programs", "end\n");
    assert_has(&ended.out, &["Game over. ▲ wins: game.py gave no legal move."]);
    assert_eq!(ended.status, 0);
}

#[test]
fn each_kind_of_fault_costs_one_game() {
    let Some(shop) = Workshop::with_python() else { return };
    // The file is loaded afresh after each fault, so it counts its calls on disk.
    let faulty = "def choose_move(board, player, legal):
    with open('calls', 'a') as calls:
        calls.write('.')
        call = calls.tell()
    if call == 1: return board[99]
    if call == 2: return input()
    if call == 3: return None
    if call == 4: return (None, -1)
    if call == 5: __import__('os')._exit(3)
    return legal[0]";
    let expected = [
        "exception: IndexError: list index out of range (game.py, line 5)",
        "exception: EOFError",
        "illegal move: returned None. A move is (start, end), or (None, end) to place a piece",
        "illegal move: returned (None, -1). There is no square -1; they run from 0 to 8",
        "exit: exited with status 3",
    ];
    shop.write("game.py", faulty);
    let causes = forfeits(&shop, "triangle game.py random --games 6 --jobs 1 --time 60000");
    assert!(
        causes.iter().zip(expected).all(|(given, cause)| given.starts_with(cause)),
        "{causes:?}"
    );
    assert_eq!(causes[expected.len()..], [""]);

    shop.write("game.py", "def choose_move(board, player):\n    while True: print('x' * 999)");
    let causes = forfeits(&shop, "triangle game.py random --games 2 --jobs 2 --time 10");
    assert_eq!(causes, ["time: gave no answer within 1.01 s"; 2]);
}

#[test]
fn a_board_mismatch_is_reported_with_its_move() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("game.py", &edited(TRIANGLE, " = board.cells[end - HEADING[piece]]", ""));
    let output = shop.run("play triangle --position T:.TS....S. --second game.py --plain", "2x4\n");
    assert_has(
        &output.out,
        &[
            "game.py's own board differs from the real one after move 1 (2x4).",
            "move_piece(board, 1, 3)",
            "[' ', ' ', '■', '▲', ' ', ' ', ' ', '■', ' ']",
            "[' ', ' ', ' ', '▲', ' ', ' ', ' ', '■', ' ']",
        ],
    );
}

#[test]
fn a_file_that_asks_for_input_or_exits_as_it_loads_plays_and_is_told_so() {
    let Some(shop) = Workshop::with_python() else { return };
    for call in ["input()", "exit()"] {
        shop.write(
            "game.py",
            &format!("def choose_move(board, player, legal): return legal[0]\n{call}"),
        );
        let note = format!("game.py calls {call} as it loads, from line 2");
        for args in
            ["match triangle game.py random --games 1", "play triangle --second game.py --plain"]
        {
            let output = shop.run(args, "@1\n");
            assert_eq!(
                (output.out.matches(&note).count(), output.status),
                (1, 0),
                "{}",
                output.out
            );
        }
    }
}

#[test]
fn a_class_plays_on_without_those_that_cannot_start_and_each_has_its_own_name() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("class/ada/game.py", TRIANGLE);
    shop.write("class/ben/game.py", "def choose_move(:");
    shop.write("class/=cy/game.py", "def choose_move(board, player): return board[99]");
    let players = "class/ada/game.py class/ben/game.py class/=cy/game.py 1 1";
    let output =
        shop.run(&format!("match triangle {players} --games 4 --seed 1 --csv all.csv"), "");
    assert_eq!(output.status, 1);
    assert_has(&output.err, &["left out: ben raised SyntaxError", "error: ben could not start"]);
    assert_has(
        &output.out,
        &[
            "Triangle: 24 games",
            "1. ada",
            ". 1 (2)",
            "4. =cy",
            "\n4 =cy ",
            "=cy forfeited 12 games, by exception: IndexError",
        ],
    );
    let sheet = std::fs::read_to_string(shop.folder().join("all.csv")).unwrap();
    assert!(sheet.starts_with("rank,name,player,games,won,drawn,lost,score,forfeits\n1,ada,"));
    assert!(sheet.ends_with("\n4,'=cy,class/=cy/game.py,12,0,0,12,0.000,12\n"), "{sheet}");

    shop.write("class/ben/game.py", TRIANGLE);
    let game = "play triangle --first class/ada/game.py --second class/ben/game.py --plain --save";
    let output = shop.run(game, "");
    assert_has(&output.out, &["ada plays ▲. ben plays ■."]);
    let saved = std::fs::read_to_string(&shop.0.saved_games()[0]).unwrap();
    assert!(!output.out.contains("game.py") && saved.contains("\"ben\"]"), "{}{saved}", output.out);
}

#[test]
fn an_author_sees_what_was_printed_and_the_worst_moves_in_every_game() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write(
        "last.py",
        "def choose_move(board, player, legal):\n    print('hm')\n    return legal[-1]",
    );
    for game in ["triangle", "simple", "american"] {
        let args = format!("match {game} last.py club --games 1 --seed 1");
        let passages = [
            "last.py's worst move was in game 1",
            "It played (",
            "was better.",
            "printed:\n  ...\n  hm",
        ];
        assert_has(&shop.run(&args, "").out, &passages);
    }
    let logged = shop.run("match triangle last.py random --games 2 --jobs 1 --log", "");
    assert_has(&logged.err, &["In game 1, last.py printed:\n  hm\n", "In game 2, last.py"]);
}

#[test]
fn a_file_that_cannot_start_is_status_one_before_any_game() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("broken.py", "def choose_move(:\n");
    shop.write("empty.py", "");
    shop.write("sound.py", TRIANGLE);
    for (file, cause) in [
        ("broken.py", "SyntaxError"),
        ("empty.py", "no function called choose_move"),
        ("lost.py", "there is no file lost.py"),
    ] {
        for args in [
            format!("match triangle random {file} --json"),
            format!("play triangle --second {file} --plain"),
        ] {
            let output = shop.run(&args, "");
            assert_eq!((output.status, &*output.out), (1, ""), "{args}");
            assert_has(&output.err, &[cause]);
        }
    }
    shop.write("checkers.py", CHECKERS);
    assert_has(
        &shop.run("match simple checkers.py random --position B:W21:B1", "").err,
        &["error: checkers.py makes its board with new_game()"],
    );
    assert_has(
        &shop.run("match triangle checkers.py random", "").err,
        &["checkers.py can only play Simple checkers."],
    );
    let mut command = shop.command("match triangle random sound.py");
    command.env(crate::workshop::PYTHON_VARIABLE, "no-such-python");
    assert_has(
        &crate::finish(command, "").err,
        &["sound.py needs Python 3.7 or later, but no-such-python would not run."],
    );
}
