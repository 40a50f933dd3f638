//! Finding games.

use std::sync::Arc;

use crate::engine::tests::{after, start};
use crate::engine::{GameKind, Move};
use crate::play::Services;
use crate::play::catalogue::{Catalogue, GameRef, Query, SharedCatalogue};
use crate::store::Folders;
use crate::store::pdn_file::PdnFile;
use crate::store::tests::GAMES;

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
