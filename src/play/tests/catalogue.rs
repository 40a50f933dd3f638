//! Finding games, and writing one back into its file.

use std::fs;
use std::sync::Arc;

use crate::engine::game::Comment;
use crate::engine::tests::{after, start};
use crate::engine::text::decode;
use crate::engine::{GameKind, Move, pdn};
use crate::play::Services;
use crate::play::catalogue::{Catalogue, FileGame, GameRef, Query, SharedCatalogue};
use crate::store::Folders;
use crate::store::pdn_file::PdnFile;

const GAMES: &str =
    "[Black \"Ann\"] [White \"René\"] [Event \"Winter 1946-47\"] 11-15 23-19 8-11 22-17 4-8 1-0

[Black \"René\"]   [White \"Ann\"]
11-15 22-17 8-11 23-19 4-8 17-13 0-2

[Black \"Bo\"] [Date \"1950.01.02\"] 10-15 23-19 1-1
[Variant \"triangle\"] @1 @9 1-2 *
";

fn indexed(text: &str) -> SharedCatalogue {
    let catalogue = Catalogue::of_file(Arc::new(PdnFile::of_text("games", text.to_owned())));
    let services = Services::without_waker(&Folders::default());
    catalogue.lock().poll(false, &services).unwrap();
    while catalogue.lock().is_reading() {
        catalogue.lock().poll(false, &services).unwrap();
    }
    catalogue
}

#[test]
fn games_are_found_by_player_event_result_opening_moves_and_position() {
    let catalogue = indexed(GAMES);
    let fourteenth =
        after(start(GameKind::American), "11-15 23-19 8-11 22-17").position().to_string();
    for (text, expected) in [
        ("", &[0, 1, 2, 3][..]),
        ("RENÉ ann", &[0, 1]),
        ("rene", &[0, 1]),
        ("½–½", &[2]),
        ("1946-47", &[0]),
        ("1950.01", &[2]),
        ("0-1", &[1]),
        ("draw", &[2]),
        ("Old Fourteenth", &[0, 1]),
        ("kelso", &[2]),
        ("11-15", &[0, 1]),
        ("1. 11–15, 23-19 2.8-11", &[0]),
        ("11-15 1-0 ann", &[0]),
        ("23-19", &[]),
        ("@1 @9", &[3]),
        (&fourteenth, &[0, 1]),
        ("[FEN \"S:.T......S\"]", &[3]),
    ] {
        let expected: Vec<GameRef> = expected.iter().copied().map(GameRef::InFile).collect();
        assert_eq!(catalogue.lock().find(&Query::default().with_text(text)), expected, "{text}");
    }
}

#[test]
fn played_here_counts_each_move_with_its_results() {
    let played = indexed(GAMES).lock().played_in(start(GameKind::American).position());
    let counts: Vec<_> = played.iter().map(|way| (way.games, way.wins, way.draws)).collect();
    assert_eq!(Move::list(&played.iter().map(|way| way.played).collect::<Vec<_>>()), "11-15 10-15");
    assert_eq!(counts, [(2, [1, 1], 0), (1, [0, 0], 1)]);
}

struct OnDisk {
    folder: tempfile::TempDir,
    games: Vec<FileGame>,
}

impl OnDisk {
    fn new(bytes: &[u8]) -> OnDisk {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.pdn"), bytes).unwrap();
        let file =
            Arc::new(PdnFile::open("games".to_owned(), &folder.path().join("games.pdn")).unwrap());
        OnDisk { games: FileGame::all(&file).map(|(place, _)| place).collect(), folder }
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.folder.path().join("games.pdn")).unwrap()
    }

    fn remark(&self, game: usize, text: &str) -> anyhow::Result<()> {
        let mut reading = self.games[game].read().unwrap();
        reading.game.notes_mut().after.push(Comment::inline(text));
        self.games[game].write(&reading.game)
    }
}

#[test]
fn writing_a_game_leaves_every_other_byte_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").chars().map(|letter| letter as u8).collect(),
        |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (head, rest) = GAMES.split_at(GAMES.find("[Black \"René\"]").unwrap());
    let tail = &rest[rest.find("\n\n[Black \"Bo\"]").unwrap()..];
    for encode in encodings {
        let file = OnDisk::new(&encode(GAMES));
        file.remark(1, "Café").unwrap();
        file.remark(1, "Encore").unwrap();
        let game = pdn::write(&file.games[1].read().unwrap().game);
        assert!(game.contains("{Café} {Encore}"));
        assert_eq!(file.bytes(), encode(&format!("{head}{}{tail}", game.trim_end())));

        file.remark(0, "界").unwrap();
        assert!(file.bytes().ends_with(&encode(&format!("{}{tail}", game.trim_end()))));
        assert!(decode(&file.bytes()).contains('界'));
    }
}

#[test]
fn a_written_game_never_runs_into_its_neighbours() {
    let files = [
        "[FEN \"B:W21:B1\"]\n[FEN \"B:W22:B2\"]\n[FEN \"B:W23:B3\"]",
        "B:W21:B1\nB:W22:B2\nB:W23:B3\n",
        "9-13 21-17 5-9\n9-13 21-17 6-9\n9-13 22-18 6-9",
        "Title\n1. 9-13 21-17\n\nSecond\n1. 9-14 22-18\n\n1. 10-14",
        "[Event \"a\"] 9-13 0-1[Event \"b\"] 9-14 24-20 9-13 1-0[Event \"c\"] 10-14",
    ];
    let ends = |text: &str| -> Vec<_> {
        pdn::read(text).map(|reading| reading.game.main_end().position).collect()
    };
    for text in files {
        for first in 0..3 {
            let file = OnDisk::new(text.as_bytes());
            for game in (first..first + 3).map(|game| game % 3) {
                file.remark(game, "Note").unwrap();
                assert_eq!(ends(&decode(&file.bytes())), ends(text), "{}", decode(&file.bytes()));
            }
        }
    }
}

#[test]
fn a_file_that_another_program_has_changed_is_left_alone() {
    let file = OnDisk::new(GAMES.as_bytes());
    fs::write(file.folder.path().join("games.pdn"), "9-13").unwrap();
    assert!(file.remark(0, "Note").unwrap_err().to_string().contains("another program"));
    assert_eq!(file.bytes(), b"9-13");
}

#[test]
fn a_change_that_would_join_two_other_games_is_refused() {
    let lines = "11-15 23-19\n11-15 22-17\n9-13 22-18\n11-15 23-19\n9-14 22-17";
    let file = OnDisk::new(lines.as_bytes());
    assert!(file.remark(2, "Note").is_err() && file.bytes() == lines.as_bytes());
}
