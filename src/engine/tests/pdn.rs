//! What the PDN reader accepts.

use crate::engine::game::Node;
use crate::engine::pdn::{Reading, read, read_from};
use crate::engine::text::decode;
use crate::engine::{Move, Side};
use crate::words;

const CLEAN: &str = "[Event \"Club night\"]\n[Result \"1/2-1/2\"]\n\n1. 11-15 22-18 2. 15x22 25x18\n3. 12-16 18-14 4. 9x18 23x14 1/2-1/2\n";
const MOVES: &str = "11-15 22-18 15x22 25x18 12-16 18-14 9x18 23x14";

pub(super) fn only(text: &str) -> Reading {
    let mut readings: Vec<Reading> = read(text).collect();
    assert_eq!(readings.len(), 1, "{text}");
    readings.remove(0)
}

pub(super) fn moves(reading: &Reading) -> String {
    Move::list(&reading.game.main_moves().collect::<Vec<_>>())
}

pub(super) fn warnings(reading: &Reading) -> Vec<String> {
    reading.warnings.iter().map(words::files::problem).collect()
}

pub(super) fn comments(node: &Node) -> Vec<&str> {
    node.notes.comments().map(|comment| comment.text.as_str()).collect()
}

#[test]
fn every_way_of_saving_and_typing_reads_like_the_clean_file() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{CLEAN}").encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let mut forms = vec![utf16(u16::to_le_bytes, "\u{feff}"), utf16(u16::to_be_bytes, "\u{feff}")];
    let texts = [
        format!("\u{feff}{CLEAN}"),
        format!("{CLEAN}\x1a"),
        format!("Games 1-10 from the club, 2024\n\n{CLEAN}"),
        format!("% a note\n{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', " "),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.to_uppercase(),
        CLEAN.to_lowercase(),
        CLEAN.replace(" \"", " “").replace("\"]", "”]"),
        CLEAN.replace('-', "–").replace('x', "×").replace("1/2", "½"),
        CLEAN.replace('x', ":"),
        CLEAN.replace('x', "-").replace("11-15", "11x15"),
        CLEAN
            .replace("9x18", "09x18")
            .replace("11-15", "11- 15")
            .replace("12-16", "12 - 16")
            .replace("18-14", "18-\n14"),
        CLEAN.replace(". ", ".").replace(" 22-18", ", 1... 22-18,"),
        CLEAN
            .replace("11-15", "11-15!")
            .replace("22-18", "22-18 (?) $7")
            .replace("12-16", "12-16?!"),
        CLEAN.replace("11-15 22-18", "f6-e5 c3-d4"),
        CLEAN.replace("14 1/2-1/2", "14 1-1"),
        CLEAN.replace("14 1/2-1/2", "14"),
    ];
    forms.extend(texts.map(String::into_bytes));
    for bytes in forms {
        let text = decode(&bytes);
        let reading = only(&text);
        assert_eq!(
            (moves(&reading).as_str(), &reading.error, &reading.warnings[..]),
            (MOVES, &None, &[][..]),
            "{text}"
        );
        let event = words::files::headline(&reading.game);
        assert!(event.eq_ignore_ascii_case("Club night, 1/2-1/2"), "{text}");
    }
    assert_eq!(moves(&only(MOVES)), MOVES);
    assert_eq!(only(&decode(b"[Black \"Ren\xe9\"] *")).game.tags.get("Black"), Some("René"));
    for word in ["Hélène", "Benoît", "Loïc", "così", "Muñoz", "Søren", "£5", "«oui»", "½-½"]
    {
        let latin1: Vec<u8> = word.chars().map(|letter| letter as u8).collect();
        assert_eq!([decode(&latin1), decode(word.as_bytes())], [word; 2]);
    }
}

#[test]
fn tags_keep_their_text() {
    let text = r#"[Event "The \"big\" one [2]"] [Path "C:\games\new\"] [Black Elo "1500"] [Black "Ann"] 11-15"#;
    let tags = only(text).game.tags;
    assert_eq!(
        ["Event", "Path", "Black Elo"].map(|name| tags.get(name).unwrap()),
        [r#"The "big" one [2]"#, r"C:\games\new\", "1500"]
    );
    assert_eq!(tags.player(Side::First), Some("Ann"));
    let broken = only("[FEN \"W:W18:B14\n18x9");
    assert_eq!(moves(&broken), "18x9");
    assert_eq!(warnings(&broken), ["line 1: the FEN tag lacks a quote or a bracket"]);
}

#[test]
fn games_are_told_apart() {
    let counts = |text: &str| {
        read(text).map(|reading| reading.game.main_moves().count()).collect::<Vec<_>>()
    };
    assert_eq!(counts("[Event \"a\"] 11-15 0-1[Event \"b\"] 9-13 22-18"), [1, 2]);
    assert_eq!(counts("[Event \"a\"]\n11-15\n[Black \"b\"]\n9-13 22-18"), [1, 2]);
    assert_eq!(counts("11-15 2-0 9-13 22-18 0-2 9-14 *"), [1, 2, 1]);
    assert_eq!(counts("[FEN \"B:W5:B1\"]\n[FEN \"W::.\"]\n[FEN \"W:W1:B2\"]"), [0, 0, 0]);
    assert_eq!(counts("[FEN \"B:W6:B1\"] 1-10"), [1]);
    assert!(counts("Dear diary, it is 2024.").is_empty() && counts("").is_empty());
}

#[test]
fn one_bad_game_never_costs_the_others() {
    let cases = [
        ("11-15\n22-18 9-13", 2, "line 3: ply 3, 9-13: You must jump with 15"),
        ("11-15 {never closed", 1, "line 2: a comment opens with { and is never closed"),
        ("11-15 (9-13", 1, "line 2: a variation opens with ( and is never closed"),
        (
            &format!("11-15 {}", "(".repeat(100_000)),
            1,
            "line 2: variations are nested more than 100 levels deep",
        ),
        (
            "[GameType \"20\"] 32-28",
            0,
            "line 2: GameType 20 is International draughts; only 21, American checkers, can be read",
        ),
        (
            "[Variant \"Russian\"] c3-d4",
            0,
            "line 2: the variant is Russian; only American checkers can be read",
        ),
        (
            "[FEN \"B:W40:B1\"]",
            0,
            "line 2: FEN \"B:W40:B1\": \"40\" is not a square; squares run from 1 to 32",
        ),
    ];
    for (body, plies, error) in cases {
        let text = format!("[Event \"bad\"]\n{body}\n\n{}", CLEAN.replace("22-18", "{fine} 22-18"));
        let readings: Vec<Reading> = read(&text).collect();
        assert_eq!(
            (
                readings[0].game.main_moves().count(),
                readings[0].error.as_ref().map(words::files::problem).as_deref()
            ),
            (plies, Some(error))
        );
        assert_eq!((readings.len(), moves(&readings[1]).as_str()), (2, MOVES));
        assert_eq!(read_from(&text, readings[1].location).next().as_ref(), Some(&readings[1]));
    }
}

#[test]
fn comments_and_variations_are_kept() {
    let reading = only(
        "{Intro} 11-15 {Best} (9-13 22-18 (21-17 {odd})) (Or so Lees says, with 9-14.) 22-18Red thought (22-15)",
    );
    let game = &reading.game;
    let [root, first, second] = game.line().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(comments(root), ["Intro"]);
    assert_eq!(comments(first), ["Best"]);
    assert_eq!(comments(game.node(game.node(root.children[1]).children[1])), ["odd"]);
    assert_eq!(comments(second), ["Or so Lees says, with 9-14.", "Red thought", "22-15"]);
    assert_eq!((first.children.len(), &reading.error), (1, &None));
    assert!(warnings(&reading)[0].contains("\"Red\" is not a move"));
    assert!(warnings(&reading)[1].contains("kept as a comment because of its ply 1, 22-15"));
    let deepest = only(&format!("11-15 {}{}", "(9-13 ".repeat(100), ")".repeat(100)));
    assert_eq!((deepest.error, deepest.warnings.len()), (None, 0));
}

#[test]
fn an_ambiguous_capture_is_settled_by_what_follows_or_reported() {
    let with = |rest: &str| only(&format!("[FEN \"B:W14,15,22,23,32:B1,10\"] 10x26 {rest}"));
    assert_eq!(
        (moves(&with("32-28 1-5 14-10")).as_str(), with("32-28 1-5 14-10").warnings.len()),
        ("10x19x26 32-28 1-5 14-10", 0)
    );
    assert_eq!(moves(&with("15-11")), "10x17x26 15-11");
    assert_eq!(
        warnings(&with("32-28")),
        ["line 1: 10x26 could be 10x17x26 or 10x19x26, and the first is taken"]
    );
}

#[test]
fn real_files_oddities_are_understood() {
    assert_eq!(moves(&only("[P1 \"a\"] 1. c3-d4 b6-c5 2. d4xb6 a7xc5")), "11-15 24-19 15x24 28x19");
    assert_eq!(moves(&only("[FEN \"B:W14,23,32:B9\"] 9x18 18x27 32x23")), "9x18x27 32x23");
    assert_eq!(moves(&only("[FEN \"?:W18:B14\"] 18x9")), "18x9");
    assert!(warnings(&only("[FEN \"?:W18:B14\"]"))[0].contains("whose turn"));
    assert!(
        warnings(&only("[FEN \"W:W1,18:B2\"]"))[0]
            .contains("the man on 1 stands on his crowning row")
    );
    assert_eq!(
        only("11-15 /FEN \"W:W18:B14\"/ 18x9").game.main_end().position.to_string(),
        "B:W9:B"
    );
    assert_eq!(
        only(&format!("[FEN \"B:WK32:BK1\"] {}", "1-6 32-27 6-1 27-32 ".repeat(5)))
            .game
            .main_moves()
            .count(),
        20
    );
}
