//! Thousands of random keys, clicks, pastes and sizes.

use crossterm::event::{Event, MouseEventKind};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use ratatui::layout::Position;

use super::Driver;
use super::snapshots::every_screen;
use crate::engine::tests::rng;
use crate::play::Session;

/// The key bar is left out, because an export from it would write outside the test's folder.
fn place(driver: &Driver, rng: &mut impl Rng) -> Position {
    let area = driver.buffer.area;
    Position::new(rng.random_range(0..=area.width), rng.random_range(0..area.height.max(2) - 1))
}

#[test]
fn random_input_never_panics_and_every_game_stays_legal() {
    const KEYS: &str = "⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⇥⇥⇥⎋⎋⌫⇲←→↑↓←→↑↓urritempnNvRDfaboEcCdgwxX+-yy?q/1290@;!PT.,";
    const PASTES: [&str; 5] = [
        "T:T.S",
        "T:.",
        "B:W:B",
        "11-15 (9-13 22-18) /FEN \"W:W18:B14\"/ 18x9 {界} * 9-13",
        "\x1b[2J",
    ];
    let steps = std::env::var("OVERLEAP_FUZZ_RUNS").map_or(700, |runs| runs.parse().unwrap());
    let mut plies = 0;
    for ((_, mut driver), seed) in every_screen().into_iter().zip(0..) {
        let rng = &mut rng(seed);
        driver.app.cx.preferences.settings.animation = seed % 2 == 0;
        for _ in 0..steps {
            match rng.random_range(0..100) {
                0 => driver.resize(rng.random_range(0..45), rng.random_range(0..14)),
                1 => driver.resize(rng.random_range(40..220), rng.random_range(12..70)),
                2..8 => driver.resize(rng.random_range(40..90), rng.random_range(12..30)),
                8 => driver.send(Event::Paste((*PASTES.choose(rng).unwrap()).to_owned())),
                9..16 => driver.pass(rng.random_range(0..900)),
                16..24 => driver.click_at(place(&driver, rng)),
                24..30 => {
                    let kinds = [MouseEventKind::Down, MouseEventKind::Drag, MouseEventKind::Up];
                    driver.mouse(*kinds.choose(rng).unwrap(), place(&driver, rng))
                }
                _ => driver.keys(&KEYS.chars().choose(rng).unwrap().to_string()),
            };
            driver.lacks("failed while").lacks("background failed");
        }
        // Loading replays every move through the rules.
        plies += driver
            .app
            .cx
            .services
            .game_store
            .paths()
            .iter()
            .map(|path| Session::load(path).unwrap().game().main_moves().count())
            .sum::<usize>();
    }
    assert!(plies > 50, "only {plies} plies were played");
}
