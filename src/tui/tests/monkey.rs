//! Monkey testing: thousands of random keys, clicks, pastes and window sizes, from every screen.

use crossterm::event::{Event, MouseEventKind};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use ratatui::layout::Position;

use super::Driver;
use super::snapshots::{Sample, every_screen};
use crate::engine::tests::rng;
use crate::play::Session;

/// Inputs from each screen, unless `OVERLEAP_FUZZ_RUNS` asks for more.
const STEPS: usize = 150;
const KEYS: &str = "⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎⇥⇥⇥⎋⎋⌫⇲←→↑↓←→↑↓urritempnvfabocdgwx+-yy????q/1290@;![]>.,я";
const PASTES: [&str; 5] =
    ["T:T.S", "T:.", "B:W:B", "11-15 (9-13 22-18) /FEN \"W:W18:B14\"/ 18x9 {界} * 9-13", "\x1b[2J"];
/// Screens on which Enter or a click could open or write a file outside the test's folder, or start a build
/// of the tablebase.
const NO_CHOOSING: [&str; 5] =
    ["Export to:", "Save as:", "Open a PDN file", "Seat a program", "The six-piece tables"];
/// How a panic on another thread shows.
const CRASHES: [&str; 2] = ["failed while", "background failed"];

fn random_cell(driver: &Driver, rng: &mut impl Rng) -> Position {
    let area = driver.buffer.area;
    Position::new(rng.random_range(0..=area.width), rng.random_range(0..=area.height))
}

fn send_random_input(driver: &mut Driver, may_choose: bool, rng: &mut impl Rng) {
    match rng.random_range(0..100) {
        0 => driver.resize(rng.random_range(0..45), rng.random_range(0..14)),
        1 => driver.resize(rng.random_range(40..220), rng.random_range(12..70)),
        2..8 => driver.resize(rng.random_range(40..90), rng.random_range(12..30)),
        8 => driver.send(Event::Paste((*PASTES.choose(rng).unwrap()).to_owned())),
        9..16 => driver.pass(rng.random_range(0..900)),
        16..24 if may_choose => driver.click_at(random_cell(driver, rng)),
        24..30 if may_choose => {
            let kinds = [MouseEventKind::Down, MouseEventKind::Drag, MouseEventKind::Up];
            driver.mouse(*kinds.choose(rng).unwrap(), random_cell(driver, rng))
        }
        _ => {
            let key = KEYS.chars().filter(|&key| may_choose || key != '⏎').choose(rng).unwrap();
            driver.keys(&key.to_string())
        }
    };
}

#[test]
fn random_input_never_panics_and_every_game_stays_legal() {
    let steps = std::env::var("OVERLEAP_FUZZ_RUNS").map_or(STEPS, |runs| runs.parse().unwrap());
    let mut plies = 0;
    for (Sample { name, mut driver, .. }, seed) in every_screen().into_iter().zip(0..) {
        let rng = &mut rng(seed);
        driver.app.cx.preferences.settings.animation = seed % 2 == 0;
        driver.shows_images = seed % 3 == 0;
        let mut text = driver.text();
        for _ in 0..steps {
            let may_choose = !NO_CHOOSING.iter().any(|title| text.contains(title));
            send_random_input(&mut driver, may_choose, rng);
            text = driver.text();
            // Wrapping may split a phrase, so any doubt is settled by the slower check.
            if text.contains("failed") {
                assert!(!CRASHES.iter().any(|crash| driver.has(crash)), "from {name}:\n{text}");
            }
        }
        // Loading replays every move through the rules.
        for path in driver.app.cx.services.game_store.paths() {
            plies += Session::load(&path).unwrap().game().main_moves().count();
        }
    }
    assert!(plies > 50, "only {plies} plies were played");
}
