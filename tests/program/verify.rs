//! `overleap verify`, on sound files and on the faults that real solutions have.

use crate::Output;
use crate::workshop::{CHECKERS, TRIANGLE, Workshop, assert_has, edited};

fn verify(shop: &Workshop, text: &str) -> Output {
    shop.write("game.py", text);
    shop.run("verify game.py", "")
}

/// `text` with `functions` renamed, so that they still work but are not checked. Checking one takes
/// thousands of calls.
fn hiding(text: &str, functions: &[&str]) -> String {
    functions
        .iter()
        .fold(text.to_owned(), |text, name| text.replace(&format!("{name}("), &format!("_{name}(")))
}

/// The Triangle file on plain lists, with only `function` left to check.
fn triangle_with_only(function: &str) -> String {
    let mut others =
        vec!["create_board", "place_piece", "check_move", "move_piece", "moves", "choose_move"];
    others.retain(|&name| name != function);
    hiding(&TRIANGLE.replace("board.cells", "board"), &others)
}

#[track_caller]
fn agrees(shop: &Workshop, text: &str, functions: usize) {
    let output = verify(shop, text);
    assert_eq!(
        (output.status, output.out.matches("agrees, on").count()),
        (0, functions),
        "{}{}",
        output.out,
        output.err
    );
}

#[track_caller]
fn differs(shop: &Workshop, text: &str, passages: &[&str]) {
    let output = verify(shop, text);
    assert_has(&(output.out + &output.err), passages);
    assert_eq!(output.status, 1);
}

#[test]
fn sound_files_agree_in_every_reading_that_is_left_open() {
    let Some(shop) = Workshop::with_python() else { return };
    agrees(&shop, TRIANGLE, 6);
    let refusing = edited(TRIANGLE, "    return Board(n)", "    assert n > 2\n    return Board(n)");
    agrees(&shop, &hiding(&refusing, &["check_move", "move_piece", "moves", "choose_move"]), 2);
    // Light's moves make a new board and take whole chains. Dark's change the board, a hop at a time.
    let both_readings = "
hop = move
def chain(board, origin, destination):
    code, after = hop(board, origin, destination)
    for columns in (-2, 2):
        landing = (origin[0] - 2, origin[1] + columns)
        first, between = hop(board, origin, landing)
        if code == 'Err' and first == 'Cap' and chain(between, landing, destination)[0] in ('Cap', 'Win'):
            return chain(between, landing, destination)
    return code, after

def move(board, origin, destination):
    if board.get(origin):
        return chain(board, origin, destination)
    code, after = hop(board, origin, destination)
    if code != 'Err':
        board.clear()
        board.update(after)
    return code, board
";
    agrees(&shop, &format!("{CHECKERS}{both_readings}"), 4);
}

#[test]
fn placements_left_out_of_moves_are_found() {
    let Some(shop) = Workshop::with_python() else { return };
    let text =
        edited(&triangle_with_only("moves"), "found.add((None, home(board, player)))", "pass");
    differs(
        &shop,
        &text,
        &[
            "moves differs on this board:\n  0\n  .\n  moves(board, '▲')\n  It returned set()\n  It should return {(None, 0)}",
        ],
    );
}

#[test]
fn leaps_of_any_length_are_found() {
    let Some(shop) = Workshop::with_python() else { return };
    let text = edited(TRIANGLE, "if distance == 2:", "if distance >= 2:");
    let text = hiding(&text, &["moves", "choose_move"]);
    differs(
        &shop,
        &text,
        &[
            "  ▲  ■  .  .\n  check_move(board, 0, 3)\n  It returned True\n  It should return False",
            "1 function differs from the rules: check_move",
        ],
    );
}

#[test]
fn an_index_error_beside_the_last_square_is_found() {
    let Some(shop) = Workshop::with_python() else { return };
    let text = edited(&triangle_with_only("check_move"), "not 0 <= end < len(board)", "end < 0");
    differs(
        &shop,
        &text,
        &[
            "check_move(board, 0, 1)\n  It raised IndexError:",
            "File \"game.py\", line 36, in check_move",
        ],
    );
}

#[test]
fn wrapping_round_through_minus_one_is_found() {
    let Some(shop) = Workshop::with_python() else { return };
    let text = edited(
        &triangle_with_only("check_move"),
        "not 0 <= end < len(board)",
        "not -len(board) <= end < len(board)",
    );
    differs(&shop, &text, &["  ■  .\n  check_move(board, 0, -1)\n  It returned True"]);
}

#[test]
fn a_step_onto_an_occupied_square_is_found() {
    let Some(shop) = Workshop::with_python() else { return };
    let text = edited(
        &triangle_with_only("check_move"),
        "if board[end] != \" \":",
        "if board[end] == piece:",
    );
    differs(&shop, &text, &["  ▲  ■\n  check_move(board, 0, 1)\n  It returned True"]);
    let text = edited(CHECKERS, "destination not in board and ", "");
    differs(
        &shop,
        &text,
        &[
            "move differs on this board:",
            "It returned ('OK', board)\n  It should return ('Err', board)",
        ],
    );
}

#[test]
fn what_a_function_leaves_on_the_board_is_checked_too() {
    let Some(shop) = Workshop::with_python() else { return };
    let text = edited(TRIANGLE, " = board.cells[end - HEADING[piece]]", "");
    let text = hiding(&text, &["check_move", "moves", "choose_move"]);
    differs(
        &shop,
        &text,
        &["move_piece(board, 0, 2)\n  It left the board as:\n    0  1  2\n    .  ■  ▲"],
    );
    let text = edited(CHECKERS, "    del after[jumped]\n", "");
    differs(
        &shop,
        &text,
        &["move differs", "After it, pieces counts 12 for Dark and 12 for Light"],
    );
}

#[test]
fn a_file_that_cannot_be_checked_says_why() {
    let Some(shop) = Workshop::with_python() else { return };
    differs(
        &shop,
        "def moves(board:\n",
        &["game.py raised SyntaxError as it was loaded.", "line 1"],
    );
    differs(&shop, "x = 1\n", &["has no rules to check"]);
    assert_has(&shop.run("verify lost.py", "").err, &["there is no file lost.py"]);
}

#[test]
fn a_half_written_file_is_checked_as_far_as_it_can_be() {
    let Some(shop) = Workshop::with_python() else { return };
    let text =
        "def create_board(n): return [' '] * n\ndef check_move(board, start, end): return False";
    differs(&shop, text, &["  ▲  .\n  check_move(board, 0, 1)\n  It returned False"]);
    differs(&shop, "def move(board, origin, destination): pass", &["move could not be checked"]);
    let output = verify(&shop, &hiding(TRIANGLE, &["move_piece", "moves", "choose_move"]));
    assert_has(&output.out, &["Some boards were not tried"]);
}

#[test]
fn each_fault_of_checkers_is_blamed_on_the_right_function() {
    let Some(shop) = Workshop::with_python() else { return };
    for (old, new, passages) in [
        (
            "rows != abs(destination[1] - origin[1])",
            "rows > abs(destination[1] - origin[1])",
            ["rules: move", "should return ('Err', board)"],
        ),
        (
            "pieces(after, not light)",
            "pieces(after, False)",
            ["rules: move", "should return ('Win', board)"],
        ),
        (
            "pieces(after, not light)",
            "pieces(after, True)",
            ["rules: move", "should return ('Win', board)"],
        ),
        ("owner == light", "owner != light", ["pieces differs on", "It should return 1"]),
        (
            "light = board[origin]",
            "light = board.pop(origin)",
            ["rules: move", "After it, pieces counts 11"],
        ),
    ] {
        differs(&shop, &edited(CHECKERS, old, new), &passages);
    }
}
