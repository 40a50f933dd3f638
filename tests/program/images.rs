//! Pictures by kitty's graphics protocol, against a stand-in terminal that answers, answers late,
//! refuses, or stays silent.

use std::collections::{BTreeMap, HashMap};
use std::thread;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::Home;
use crate::terminal::{Terminal, command, eventually};

const GAME: &str = "play american --second human --position B:W22,32:B1,11";
const KITTY: [(&str, &str); 1] = [("TERM", "xterm-kitty")];
const A_BLOCK_MAN: &str = "▗▅▆▅▖";

#[derive(Debug, PartialEq)]
struct Placement {
    /// Counted from 0.
    column: u32,
    row: u32,
    /// In pixels.
    width: u32,
    height: u32,
}

/// What a terminal holds after a stream of bytes. It is as strict as any real one, and clearing the
/// screen drops its images, as in kitty.
#[derive(Default)]
struct StandIn {
    /// The id of each query.
    queries: Vec<u32>,
    /// Each image's width and height.
    images: HashMap<u32, (u32, u32)>,
    placements: BTreeMap<(u32, u32), Placement>,
    /// The pixels of every image that was ever sent.
    sent: Vec<Vec<u8>>,
}

impl StandIn {
    fn of(terminal: &Terminal) -> StandIn {
        let (mut held, output) = (StandIn::default(), terminal.output());
        let (mut cursor, mut keys, mut data) = ((0, 0), String::new(), String::new());
        // The last piece may be only part of a command.
        for piece in output.rsplit_once('\x1b').unwrap().0.split('\x1b') {
            let moved = piece.strip_prefix('[').and_then(|rest| rest.split_once('H'));
            if let Some((row, column)) = moved.and_then(|(place, _)| place.split_once(';')) {
                cursor = (column.parse().unwrap_or(0), row.parse().unwrap_or(0));
            } else if piece.starts_with("[2J") {
                held.images.clear();
                held.placements.clear();
            } else if let Some(body) = piece.strip_prefix("_G") {
                let (own_keys, chunk) = body.split_once(';').unwrap_or((body, ""));
                assert!(chunk.len() <= 4096);
                keys += &format!("{own_keys},");
                data += chunk;
                if !own_keys.contains("m=1") {
                    held.obey(&std::mem::take(&mut keys), &std::mem::take(&mut data), cursor);
                }
            }
        }
        held
    }

    fn obey(&mut self, keys: &str, data: &str, (column, row): (u32, u32)) {
        let keys: HashMap<&str, &str> =
            keys.split(',').filter_map(|key| key.split_once('=')).collect();
        let number = |key| keys[key].parse::<u32>().unwrap();
        let id = number("i");
        match (keys["a"], keys.get("d").copied()) {
            (action @ ("q" | "t"), _) => {
                let packed = BASE64_STANDARD.decode(data).unwrap();
                let pixels = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
                assert_eq!(pixels.len() as u32, 4 * number("s") * number("v"));
                if action == "q" {
                    return self.queries.push(id);
                }
                assert!(self.images.insert(id, (number("s"), number("v"))).is_none());
                self.sent.push(pixels);
            }
            ("p", _) => {
                let (width, height) = (number("w"), number("h"));
                let (whole_width, whole_height) = self.images[&id];
                assert!(width > 0 && number("x") + width <= whole_width, "{keys:?}");
                assert!(height > 0 && number("y") + height <= whole_height, "{keys:?}");
                assert_eq!(keys["C"], "1", "the screen must not scroll");
                let placement = Placement { column: column - 1, row: row - 1, width, height };
                self.placements.insert((id, number("p")), placement);
            }
            ("d", Some("i")) => assert!(self.placements.remove(&(id, number("p"))).is_some()),
            ("d", Some("I")) => {
                self.images.remove(&id);
                self.placements.retain(|&(image, _), _| image != id);
            }
            _ => panic!("{keys:?}"),
        }
    }
}

#[track_caller]
fn holds(terminal: &Terminal, condition: impl Fn(&StandIn) -> bool) {
    let is_met = eventually(|| condition(&StandIn::of(terminal)));
    assert!(is_met, "{:?}\n{}", StandIn::of(terminal).placements, terminal.text());
}

/// A game that has asked and shows blocks meanwhile, and an answer that says `verdict`.
fn asking(home: &Home, verdict: &str) -> (Terminal, String) {
    let mut terminal = Terminal::spawn(command(home, GAME, &KITTY));
    let [id] = StandIn::of(terminal.shows(A_BLOCK_MAN)).queries[..] else { panic!("one query") };
    (terminal, format!("\x1b_Gi={id};{verdict}\x1b\\"))
}

/// Four men and the cursor.
fn shows_the_game(held: &StandIn) -> bool {
    held.placements.len() == 5
}

fn answered(home: &Home) -> Terminal {
    let (mut terminal, yes) = asking(home, "OK");
    holds(terminal.send(&yes), shows_the_game);
    terminal
}

#[test]
fn after_a_yes_the_men_are_images_over_their_glyphs_and_none_is_sent_twice() {
    let home = Home::new();
    let mut terminal = answered(&home);
    assert!(eventually(|| !terminal.text().contains(A_BLOCK_MAN)));
    let (text, held) = (terminal.text(), StandIn::of(&terminal));
    let men = text.lines().zip(0..).flat_map(|(line, row)| {
        let board = line.chars().take(56).zip(0..);
        board.filter(|(glyph, _)| "●○".contains(*glyph)).map(move |(_, column)| (column, row))
    });
    let is_covered = |&(column, row): &(u32, u32)| {
        held.placements.values().any(|at| {
            (at.column, at.row) == (column - 3, row - 1)
                || (at.column, at.row) == (column - 2, row - 1)
        })
    };
    assert_eq!(men.filter(is_covered).count(), 4, "{:?}\n{text}", held.placements);

    terminal.send("11-15\r").shows("played 11-15").send("22-18\r").shows("played 22-18");
    terminal.send("15x22\r").shows("took 1").send("f").send("u").shows("r redo");
    let mut sent = StandIn::of(&terminal).sent;
    let count = sent.len();
    sent.sort();
    sent.dedup();
    assert_eq!(sent.len(), count);
}

#[test]
fn a_late_answer_is_no_keys_wherever_it_is_split() {
    for split in [1, 2, 3, 8, 15, 16, 17, 18] {
        let home = Home::new();
        let (mut terminal, yes) = asking(&home, "OK");
        // As keys, its `i` would ask for a hint, and its digits would spoil the move.
        terminal.send("1").send(&yes[..split]);
        thread::sleep(Duration::from_millis(5));
        terminal.send(&yes[split..]).send("1-15\r").shows("played 11-15");
        holds(&terminal, |held| !held.placements.is_empty());
    }
}

#[test]
fn a_terminal_that_refuses_or_is_silent_keeps_its_blocks_and_its_keys() {
    for is_silent in [false, true] {
        let home = Home::new();
        let (mut terminal, no) = asking(&home, "ENOTSUPPORTED:quit it");
        terminal.send(if is_silent { "" } else { &no }).send("11-15\r").shows("played 11-15");
        terminal.send("\x1b").shows("type to narrow").shows(A_BLOCK_MAN).send("\x03");
        assert!(terminal.exit().success());
        assert_eq!(terminal.output().matches("\x1b_G").count(), 1);
    }
}

#[test]
fn keys_that_only_begin_like_an_answer_do_not_take_the_keyboard_away() {
    let home = Home::new();
    let mut terminal = answered(&home);
    terminal.send("\x1b_G");
    thread::sleep(Duration::from_millis(1500));
    terminal.send("11-15\r").shows("played 11-15");
}

#[test]
fn a_later_error_brings_the_blocks_back() {
    let home = Home::new();
    let mut terminal = answered(&home);
    terminal.send("\x1b_Gi=7,p=9;ENOENT:no such image\x1b\\").shows(A_BLOCK_MAN);
    holds(&terminal, |held| held.images.is_empty());
}

#[test]
fn nothing_is_sent_without_a_sign_in_a_multiplexer_or_with_pictures_off() {
    let cases: [(&[(&str, &str)], &str); 6] = [
        (&[], "pictures"),
        (&[("KONSOLE_VERSION", "1"), ("TMUX", "x")], "pictures"),
        (&[("KITTY_WINDOW_ID", "1"), ("TERM", "screen-256color")], "pictures"),
        (&[("TERM", "xterm-kitty"), ("NO_COLOR", "1")], "pictures"),
        (&KITTY, "blocks"),
        (&KITTY, "glyphs"),
    ];
    for (variables, pieces) in cases {
        let home = Home::new();
        let folder = home.0.path().join("overleap");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("settings.toml"), format!("[look]\npieces = {pieces:?}"))
            .unwrap();
        let mut terminal = Terminal::spawn(command(&home, GAME, variables));
        terminal.send("11-15\r").shows("played 11-15").send("\x03").exit();
        assert!(!terminal.output().contains("\x1b_"), "{variables:?} {pieces}");
    }
}

#[test]
fn images_follow_the_font_and_go_when_its_size_is_unknown() {
    let home = Home::new();
    let mut terminal = answered(&home);
    let tallest = |held: &StandIn| held.placements.values().map(|at| at.height).max();
    let before = tallest(&StandIn::of(&terminal)).unwrap();
    terminal.set_cell(18, 36);
    holds(&terminal, |held| shows_the_game(held) && tallest(held) > Some(before * 19 / 10));
    terminal.set_cell(0, 0).shows(A_BLOCK_MAN);
    holds(&terminal, |held| held.images.is_empty());
    holds(terminal.set_cell(9, 18).resize(30, 8).shows("Needs"), |held| held.placements.is_empty());
    holds(terminal.resize(80, 24), shows_the_game);
}

#[test]
fn no_image_shows_through_a_card_or_the_help() {
    let home = Home::new();
    let mut terminal = answered(&home);
    let text = terminal.send("?").shows("type to narrow").text();
    let title = text.lines().find_map(|line| line.split_once("Commands")).unwrap();
    let card = 9 * (title.0.chars().count() as u32 - 2);
    let is_clear = |at: &Placement| 9 * at.column + at.width <= card;
    holds(&terminal, |held| !held.placements.is_empty() && held.placements.values().all(is_clear));
    holds(terminal.send("how\r").shows("Ctrl-C"), |held| held.placements.is_empty());
}

#[test]
fn no_image_is_left_behind_by_a_suspension_or_any_exit() {
    for way_out in ["\x03", "TERM", "HUP", "\x1a"] {
        let home = Home::new();
        let mut terminal = answered(&home);
        if way_out.len() == 1 {
            terminal.send(way_out);
        } else {
            terminal.signal(way_out);
        }
        assert!(eventually(|| terminal.is_restored()));
        assert!(StandIn::of(&terminal).images.is_empty(), "{way_out:?}");
        if way_out == "\x1a" {
            assert!(eventually(|| terminal.is_stopped()));
            holds(terminal.signal("CONT"), shows_the_game);
        }
    }
}

#[test]
fn an_answer_that_comes_just_after_quitting_does_not_reach_the_shell() {
    let home = Home::new();
    let (mut terminal, yes) = asking(&home, "OK");
    terminal.send("\x03");
    thread::sleep(Duration::from_millis(20));
    // On a very busy machine the time for an answer has passed already.
    let is_in_time = !terminal.is_restored();
    terminal.send(&yes).exit();
    assert!(!is_in_time || !terminal.output().contains(";OK"));
}
