//! Few keys to learn: the key bar, the list of commands, and keys that mean nothing.

use super::snapshots::{Sample, every_screen};
use super::{Driver, HOT_SEAT};
use crate::engine::GameKind;
use crate::engine::tests::start;
use crate::tui::StartScreen;
use crate::tui::keymap::{Action, Input};

const STRAY: &str = "That key does nothing here.";

/// The actions on the screen that have a key, and can be clicked.
fn keys_on_show(driver: &Driver) -> Vec<Action> {
    let mut actions = Vec::new();
    for at in driver.buffer.area.positions() {
        if let Some(Input::Action(action)) = driver.app.overlay.click(at)
            && !actions.contains(&action)
        {
            actions.push(action);
        }
    }
    actions
}

#[test]
fn no_key_bar_has_more_than_six_keys() {
    for Sample { name, mut driver, .. } in every_screen() {
        if driver.has("Enter choose") {
            continue;
        }
        let bar = driver.resize(200, 51).text().lines().last().unwrap().trim().to_owned();
        assert!(bar.contains(char::is_alphabetic) && bar.split("  ").count() <= 6, "{name}: {bar}");
        assert!(keys_on_show(driver.resize(80, 24)).len() <= 6, "{name}");
    }
    let mut triangle = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    triangle.resize(200, 56).lacks("threat").lacks("evaluation").lacks("flip").shows("Esc more");
}

#[test]
fn every_screen_that_has_commands_opens_them_with_esc_or_an_arrow() {
    let mut with_commands = 0;
    for Sample { name, mut driver, .. } in every_screen() {
        if driver.has("Esc close") || driver.has("Ctrl-U") {
            continue;
        }
        let text = driver.keys("?").text();
        let rows = text.lines().skip_while(|line| !line.contains("Commands")).count();
        // The title, the help, the way out, the keys, and two gaps.
        if driver.keys("⎋").has("Esc more") || driver.has("→ more") {
            with_commands += 1;
            let key = if driver.has("Esc more") { "⎋" } else { "→" };
            driver.keys(key).shows("type to narrow");
        } else if rows > 6 {
            assert!(driver.keys("⎋").has("Esc more"), "{name}:\n{}", driver.text());
        }
    }
    assert!(with_commands > 10);
}

#[test]
fn the_list_works_by_arrows_by_mouse_and_by_typing() {
    let opened = || {
        let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
        driver.keys("⏎⎋").shows("▸ How to play");
        driver
    };
    opened().keys("↓↓↓⏎").lacks("placed").lacks("Commands");
    opened().click("Undo").lacks("placed");
    opened().keys("UND").lacks("Hint").keys("⏎").lacks("placed");
    opened()
        .keys("u")
        .shows("▸ Undo")
        .keys("zz")
        .shows("No command has")
        .keys("⏎⌫⌫⌫")
        .shows("Hint");
    opened().keys("⎋").lacks("Commands").shows("placed a piece on 1");
    opened().click("Triangle").lacks("Commands").shows("placed a piece on 1");
    opened().resize(40, 12).keys("↑").shows("▸ Go to the menu").keys("⏎").shows("OVERLEAP");
}

#[test]
fn a_game_is_played_helped_resigned_reviewed_and_left_with_arrows_enter_and_esc() {
    let choose = |driver: &mut Driver, opener: &str, command: &str| {
        driver.keys(opener);
        let mut downs = 0..40;
        assert!(downs.any(|_| driver.keys("↓").has(&format!("▸ {command}"))), "{}", driver.text());
        driver.keys("⏎");
    };
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("↓←⏎⏎").shows("■ Level 5").shows("placed a piece on 9");
    choose(&mut driver, "⎋", "Hint");
    driver.shows("arrow").keys("⏎").shows("Your move");
    choose(&mut driver, "⎋", "Resign");
    driver.shows("▸ No").keys("↓⏎").shows("You resigned.").keys("→⏎").shows("Review");
    driver.keys("⎋⏎").shows("Game over").keys("→⏎").shows("OVERLEAP");
    choose(&mut driver, "", "My games");
    driver.shows("1 saved");
    choose(&mut driver, "→", "Delete");
    driver.keys("→⏎").shows("0 saved").keys("⎋");
    choose(&mut driver, "⎋", "Quit");
    assert!(driver.app.is_finished);
}

#[test]
fn caps_lock_changes_nothing() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    driver.keys("⏎U").lacks("placed").keys("R").shows("placed").keys("Q").shows("OVERLEAP");
}

#[test]
fn a_key_with_no_meaning_says_where_the_commands_are() {
    for Sample { name, mut driver, .. } in every_screen() {
        if !driver.has("Ctrl-U") && !driver.has("Enter choose") {
            for key in ["ы", "λ", "z"] {
                assert!(driver.keys(key).has(STRAY), "{name}:\n{}", driver.text());
            }
        }
    }
    Driver::open(StartScreen::Menu)
        .keys("u")
        .shows(STRAY)
        .shows("Esc lists")
        .keys("↓")
        .lacks(STRAY);
    let mut playing = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    playing
        .keys("b")
        .shows(STRAY)
        .keys("«resign»н")
        .shows("Choose with ↑↓ and Enter.")
        .shows("▸ No");
}
