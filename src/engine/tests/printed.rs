//! Games as books and web pages print them.

use super::odd_files::lengths;
use super::pdn::{comments, moves, only, warnings};
use crate::engine::game::GameResult;
use crate::engine::pdn::{self, read};
use crate::engine::{Side, Square};
use crate::words;

const SIX: &str = "10-15 21-17 11-16 17-13 16-20 23-18";
const PROBLEM: &str = "White to Play and Draw\nW:W18,K30:B1,K5.\n\n";

/// The comments on each ply of the only game in `text`, which must have those six and no warning.
#[track_caller]
fn notes(text: &str) -> Vec<String> {
    let reading = only(text);
    assert_eq!(
        (moves(&reading).as_str(), warnings(&reading), lengths(text)),
        (SIX, vec![], vec![6]),
        "{text}"
    );
    reading.game.line().skip(1).map(|node| comments(node).join("|")).collect()
}

#[test]
fn a_result_in_words_ends_the_game_and_sets_its_result() {
    let [first, second] = Side::BOTH.map(GameResult::Won);
    for (words, result) in [
        (" Drawn.", GameResult::Drawn),
        (", etc. drawn", GameResult::Drawn),
        ("* Drawn---B.", GameResult::Drawn),
        (". Black Wins.", first),
        ("\n\nRed wins", first),
        (" BW", first),
        (" WW.", second),
        (" and White wins by First Position.", second),
    ] {
        let text = format!("{SIX}{words}\n\nAnn nearly chose 7-10, or\n8-11 instead.");
        notes(&text);
        let written = pdn::write(&only(&text).game);
        assert_eq!(only(&written).game.result(), result, "{text}");
        assert!(
            written.contains("Ann nearly chose 7-10, or") && written.contains("8-11 instead"),
            "{written}"
        );
    }
    for remark in ["Red wins a man with", "Ann offered a draw.", "Draw offered."] {
        assert_eq!(lengths(&SIX.replace("11-16", &format!("{remark} 11-16"))), [6], "{remark}");
    }
    assert_eq!(only("W:W18:B14\nWhite wins\n18x9").game.main_moves().count(), 1);
}

#[test]
fn a_note_becomes_the_comment_of_the_move_that_has_its_mark() {
    for (mark, label) in [
        ("---A, ", "A---"),
        ("(A) ", "A - "),
        (" (a) ", "(a) "),
        ("---1 ", "1---"),
        ("—ii ", "ii—"),
        ("-B ", "Note B: "),
        ("---C", "C. "),
        ("---1", "(1) "),
    ] {
        for end in [" Drawn.\n\nNotes\n\n", "\n"] {
            let note = format!("{label}Or 22-18,\n15-22 25-18 Drawn.");
            let text = SIX.replace("17-13 ", &format!("17-13{mark}")) + end + &note;
            assert_eq!(notes(&text), ["", "", "", &note, "", ""], "{text}");
        }
    }
    let text =
        SIX.replace("11-16", "11-16!---A,B") + "---D. Drawn.\nA---One---C.\nB---Two.\nC---Three.";
    assert_eq!(notes(&text), ["", "", "A---One---C.|B---Two.", "", "", "D"]);
    assert_eq!(only(&text).game.afterword.last().unwrap().text, "C---Three.");
}

#[test]
fn a_problem_may_be_followed_by_its_game_and_by_a_second_solution() {
    let (solution, second, game) = (
        "18-14, 1-6, 30-26",
        "Or: 30-25, 5-9, 25-21",
        "Game: 10-15, 21-17, 11-16, 17-13. Ann v Bo.",
    );
    for end in [". Drawn.\n\n", " 1-1\n", "\n"] {
        let text = format!(
            "{PROBLEM}The natural 18-15 loses.\n\nSolution\n\n{solution}{end}{second}{end}{game}"
        );
        assert_eq!(lengths(&text), [3, 3, 4], "{text}");
        let kings = |reading: pdn::Reading| {
            reading.game.start().piece(Square::numbered(30).unwrap()).unwrap().is_king
        };
        assert_eq!(read(&text).map(kings).collect::<Vec<_>>(), [true, true, false]);
    }
}

#[test]
fn columns_are_read_downwards() {
    let columns = "10-15   16-20\n21-17   23-18\n11-16   7-11\n17-13   26-23\n";
    assert_eq!(moves(&only(columns)), format!("{SIX} 7-11 26-23"));
    let with_notes = "Game 4\n10-15\t16-20\n21-17(A)\t23-18\n11-16\tDrawn\n17-13\n\nA. Or 22-18.";
    assert_eq!(notes(with_notes)[1], "A. Or 22-18.");
    assert_eq!(only(with_notes).game.result(), GameResult::Drawn);
    assert_eq!(lengths("10-15 11-16\n21-17 17-13\n\n16-20 7-11\n23-18 26-23"), [8]);

    let mistyped =
        only(&columns.replace("7-11", "7-12").replace("17-13   26-23", "17-13   26-23   2-7"));
    assert!(mistyped.error.is_some() && pdn::write(&mistyped.game).contains("2-7"));
}

#[test]
fn what_could_be_read_in_two_ways_is_said_with_its_line() {
    let both = only(
        "[FEN \"B:W29,30,31,32:B1,2,3,4,12\"]\n1-5 29-25 2-6\n30-26 3-7 31-27\n4-8 32-28 12-16",
    );
    assert_eq!(
        warnings(&both),
        ["line 2: the moves are legal both across and downwards, and are read across"]
    );
    let goes_on = only(&format!("{SIX} Drawn.\n7-11 26-23"));
    assert!(warnings(&goes_on)[0].starts_with("line 2: these moves could go on"));
}

#[test]
fn another_programs_format_has_no_games() {
    for text in [
        "<description>\nIt starts 10-15.\n<moves>\n10-15;\n21-17;",
        "{ \"moves\": [ 10-15 ] }",
        "CB\0\0 10-15",
    ] {
        assert!(
            read(text).next().is_none() && words::files::holds_no_game(text).contains("is not PDN"),
            "{text}"
        );
    }
    assert_eq!(lengths("<pre>\n[Event \"a\"] 10-15"), [1]);
}

#[test]
fn a_null_move_passes_the_turn_and_an_unknown_move_is_named() {
    let passed = only("10-15 /FEN \"B::\"/ 11-16 21-17");
    assert_eq!((moves(&passed).as_str(), warnings(&passed)), ("10-15 11-16 21-17", vec![]));
    for text in [
        "1. 10-15\n... 2. 11-16",
        "10-15 21-17\n2... 17-13",
        "10-15\n… 11-16",
        "10-15 21-17\n2. ... ... 3. 11-16",
    ] {
        let error = words::files::problem(&only(text).error.unwrap());
        assert!(error.starts_with("line 2: \"...\" stands for an unknown move"), "{text}: {error}");
    }
    assert_eq!(lengths("1. 10-15 {a} 1. ... 21-17 2. 11-16 ..."), [3]);
}

#[test]
fn many_warnings_are_summed_up_in_a_line() {
    let reading = only(&SIX.replace(' ', " hm ").replace("16-20", "16-20 (9-9)"));
    let [line] = &words::files::problems(&reading)[..] else { panic!() };
    assert!(line.starts_with("6 warnings, such as line 1: a variation is kept"), "{line}");
}
