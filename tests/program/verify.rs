//! `overleap verify`: on right solutions, on their mutants, and on the faults that real ones have.

use std::fs;

use crate::workshop::{CHECKERS, TRIANGLE, Workshop, assert_has, edited};
use crate::{finish, json_lines};

const LISTS: &str = include_str!("../exercises/triangle/plain_list.py");
const NESTED_LISTS: &str = include_str!("../exercises/checkers/nested_lists.py");
/// Mutants of each of four solutions, unless `OVERLEAP_MUTANTS` asks for more.
const MUTANTS: &str = "3";

fn exercises() -> std::path::PathBuf {
    std::env::current_dir().unwrap().join("tests").join("exercises")
}

/// Verifies each text, and expects the first letters of its functions' statuses, and these passages
/// among their messages.
#[track_caller]
fn grades(cases: &[(String, &str, &[&str])]) {
    let Some(shop) = Workshop::with_python() else { return };
    let file = |number: usize| format!("{number}.py");
    let files: Vec<String> = (0..cases.len()).map(file).collect();
    cases.iter().zip(&files).for_each(|((text, ..), file)| drop(shop.write(file, text)));
    let output = shop.run(&format!("verify --json {}", files.join(" ")), "");
    let lines = json_lines(&output.out);
    for ((_, statuses, passages), file) in cases.iter().zip(&files) {
        let field = |name: &'static str| {
            lines
                .iter()
                .filter(|line| line["file"] == *file)
                .map(move |line| line[name].as_str().unwrap())
        };
        let messages = field("message").collect::<Vec<_>>().join("\n");
        assert_eq!(
            field("status").map(|status| &status[..1]).collect::<String>(),
            *statuses,
            "{file}: {messages}"
        );
        assert_has(&messages, passages);
    }
    assert_eq!(output.status, 1);
}

#[test]
fn right_solutions_pass_in_every_style() {
    let Some(shop) = Workshop::with_python() else { return };
    let files =
        ["triangle", "checkers"].map(|folder| fs::read_dir(exercises().join(folder)).unwrap());
    let mut command = shop.command("verify");
    command.args(files.into_iter().flatten().map(|entry| entry.unwrap().path()));
    let output = finish(command, "");
    let notes =
        ["with_a_menu.py calls input() as it loads, from line 23", "tests_itself.py calls exit()"];
    assert_has(&output.out, &notes);
    assert_has(&output.out, &["13 of 13 files agree"]);
    assert_eq!(output.status, 0);
}

#[test]
fn a_mutant_fails_if_and_only_if_it_behaves_differently() {
    let Some(shop) = Workshop::with_python() else { return };
    let count = std::env::var("OVERLEAP_MUTANTS").unwrap_or(MUTANTS.to_owned());
    let script = exercises().join("mutate.py");
    shop.run_python(&[script.to_str().unwrap(), "all", &count]);
    let lines = json_lines(&shop.run("verify all --json", "").out);
    let files: Vec<_> = lines.chunk_by(|one, other| one["file"] == other["file"]).collect();
    assert!(files.len() >= 12);
    for functions in files {
        let file = functions[0]["file"].as_str().unwrap();
        let differs = functions.iter().any(|line| line["status"] == "differs");
        assert_eq!(differs, file.contains("changed"), "{functions:?}");
    }
}

#[test]
fn each_fault_of_triangle_is_named_and_blamed_on_its_own_function() {
    let lists = |old, new| edited(LISTS, old, new);
    let stubs = ["create_board", "place_piece", "check_move", "move_piece", "moves", "choose_move"];
    let first_only =
        lists("                found.add((start, end))", "                return {(start, end)}");
    let jumping = "    if end == start + 2 and board[start : end + 1] == list('▲■ '):\n        board[start + 1] = ' '\n        return True\n    if board[end] !=";
    grades(&[
        (
            lists("def move_piece", "def movePiece").replace("def choose_move", "def chose_move"),
            "aaamam",
            &["did you mean movePiece", "did you mean chose_move"],
        ),
        (
            lists("p == \"■\" and board[-1] == \" \"", "board[-1] != \"■\""),
            "adaaaa",
            &[
                "allows placing something that is neither",
                "on top of an enemy",
                "should return False",
            ],
        ),
        (
            lists("    if len(options) == 0:\n        return None\n", ""),
            "aaaaad",
            &["raised IndexError", "in choose_move", "It should return None"],
        ),
        (lists("    return found", "    return list(found) * 2"), "aaaada", &["other than a set"]),
        (lists("== \"▲\")\n    return False", "== \"▲\")"), "aadaaa", &["check_move returns None"]),
        (
            lists("range(len(board)):", "range(min(6, len(board))):"),
            "aaaadu",
            &["  0    1    2    3    4    5    6    7    8\n  [' ', ' ', ", "it calls moves"],
        ),
        (
            first_only.replace("found.add((None", "print((None"),
            "aaaadu",
            &["moves leaves out a placement (", "moves stops at the first move that it finds ("],
        ),
        (lists("    if board[end] !=", jumping), "aadaua", &["check_move changes the board"]),
        (
            lists("[\" \"] * n", "dict.fromkeys(range(n), \" \")"),
            "daaaaa",
            &["list(board) is [0, 1, 2, 3, 4, 5, 6, 7, 8]"],
        ),
        (
            lists(
                "def create_board(n):\n    return [\" \"] * n",
                "def create_board(n, made={}):\n    return made.setdefault(n, [\" \"] * n)",
            ),
            "daaaaa",
            &["share their squares"],
        ),
        (
            LISTS.replace("\" \"", "\".\""),
            "duuuuu",
            &["list(board) is ['.', ", "need create_board"],
        ),
        (
            lists(
                "    board[end] = board[start]",
                "    board = list(board)\n    board[end] = board[start]",
            )
            .replace("\n\n\ndef moves", "\n    return board\n\n\ndef moves"),
            "aaadaa",
            &["move_piece leaves the wrong board"],
        ),
        (
            "def placePiece(): pass\ndef checkMove(): pass\ndef MovePiece(): pass".to_owned(),
            "mmmmmm",
            &["did you mean checkMove"],
        ),
        (
            format!(
                "exit()\n{}\nassert False",
                lists("    return [\" \"] * n", "    global N\n    N = n\n    return [\" \"] * n")
            )
            .replace("len(board)", "N"),
            "aaaaaa",
            &["calls exit() as it loads, from line 1"],
        ),
        (format!("{LISTS}\nassert False"), "aaaaaa", &["raises AssertionError as it loads"]),
        (
            stubs.map(|name| format!("def {name}(*arguments): pass\n")).concat(),
            "dddddd",
            &["create_board(9) returned None\n  It should return a board"],
        ),
        (
            edited(TRIANGLE, "board.cells[end] = piece", "board.cells[end] = \"▲\""),
            "auuduu",
            &["move_piece leaves the wrong board after a step", "its checks need move_piece"],
        ),
    ]);
}

#[test]
fn each_fault_of_checkers_is_named_and_blamed_on_its_own_function() {
    let (lists, dictionary) =
        (|old, new| edited(NESTED_LISTS, old, new), |old, new| edited(CHECKERS, old, new));
    grades(&[
        (
            lists("to_row == row + way and", "to_row in (row, row + way) and"),
            "aad",
            &["not along a diagonal", "should return ('Err', board)"],
        ),
        (
            NESTED_LISTS.replace("\"Err\", board", "\"Err\", None"),
            "aad",
            &["returned ('Err', None)"],
        ),
        (
            dictionary(
                "return \"OK\", after",
                "return \"OK\", __import__('collections').OrderedDict(after)",
            ),
            "aaaa",
            &[],
        ),
        (
            lists("def pieces", "moves = check_move = move_piece = print\ndef count")
                .replace("pieces(", "count("),
            "ama",
            &["pieces is MISSING"],
        ),
        (
            NESTED_LISTS.replace("% 2 == 1", "% 2 == 0"),
            "duu",
            &["new_game seems to put the men on the wrong"],
        ),
        (lists("row > 4", "row > 5"), "duu", &["new_game seems", "It should return 12"]),
        (
            lists("board[row + way][middle] = \".\"", "pass"),
            "aud",
            &["move leaves a man behind", "After these moves"],
        ),
        (NESTED_LISTS.replace("pieces(", "count_pieces("), "ama", &["did you mean count_pieces"]),
        (dictionary("owner == light", "owner != light"), "adua", &["pieces counts wrongly"]),
        (
            dictionary("pieces(after, not light)", "pieces(after, False)"),
            "aada",
            &["should return ('Win', board)"],
        ),
        (
            dictionary("light = board[origin]", "light = board.pop(origin)"),
            "uudu",
            &["move changes the board when it should not"],
        ),
    ]);
}

#[test]
fn a_file_that_hangs_floods_or_cannot_be_loaded_costs_only_itself() {
    let moves = |first_line: &str| {
        edited(LISTS, "    found = set()", &format!("    {first_line}\n    found = set()"))
    };
    grades(&[
        (
            moves("while len(board) == 3: print('x' * 999)"),
            "aaaadu",
            &["moves hangs", "no answer within 3 s"],
        ),
        (moves("__import__('os')._exit(0)"), "aaaadu", &["moves ends the whole program"]),
        ("def new_game(:\n".to_owned(), "uuu", &["raised SyntaxError as it was loaded", "line 1"]),
        ("def create_board(n): return [' '] * n".to_owned(), "u", &["has no rules to check"]),
        (
            "def move(board, origin, destination): pass".to_owned(),
            "mmu",
            &["its checks need new_game"],
        ),
    ]);
}

#[test]
fn a_class_gets_a_table_and_a_spreadsheet_that_replaces_only_its_like() {
    let Some(shop) = Workshop::with_python() else { return };
    shop.write("class/=Zoë, Ltd/game.py", "def moves(board, player): pass");
    shop.write("class/007/src/Game.py", "def moves(:");
    shop.write("class/007/.venv/game.py", "");
    shop.write("class/late/notes.txt", "");
    shop.write("class/ben/game.py", "");
    shop.write("class/cy/game (1).py", "");
    for _ in 0..2 {
        let output = shop.run("verify class --csv marks.csv", "");
        assert_has(
            &output.out,
            &["\n=Zoë, Ltd  MISSING", "ben has no rules to check", "\ncy   ", "0 of 4 files agree"],
        );
        assert_has(&output.err, &["late has no game.py or checkers.py"]);
        assert_eq!(output.status, 1);
    }
    let sheet = fs::read_to_string(shop.folder().join("marks.csv")).unwrap();
    assert!(sheet.starts_with("\u{feff}name,file,exercise,create_board,"), "{sheet}");
    assert_has(
        &sheet,
        &[
            "\n\"'=Zoë, Ltd\",",
            ",triangle,missing,missing,missing,missing,differs,missing\n",
            "\n'007,",
        ],
    );

    let marked = sheet.replacen('\n', ",mark\n", 1);
    let path = shop.write("marks.csv", &marked);
    assert_has(&shop.run("verify class --csv marks.csv", "").err, &["give another name"]);
    assert_eq!(fs::read_to_string(path).unwrap(), marked);
    assert_has(&shop.run("verify class/late", "").err, &["has no game.py"]);
    assert_has(&shop.run("verify class/late class/ben", "").err, &["no rules to check"]);
    assert_has(&shop.run("verify lost.py", "").err, &["there is no file lost.py"]);
}
