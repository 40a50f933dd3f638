//! Names, series, and the end of a game.

use super::{Driver, HOT_SEAT};
use crate::engine::ai::Level;
use crate::engine::tests::{american, start};
use crate::engine::{GameKind, Seat};
use crate::play::Session;
use crate::tui::StartScreen;

/// Dark wins with one key.
const LAST_JUMP: &str = "B:W18:B14";

fn people(names: [&str; 2]) -> [Seat; 2] {
    names.map(|name| format!("human:{name}").parse().unwrap())
}

#[test]
fn a_rematch_swaps_the_sides_and_the_score_follows_the_people() {
    for (seats, [one, other]) in
        [(people(["ann", "Ben"]), ["ann", "Ben"]), (HOT_SEAT, ["Player 1", "Player 2"])]
    {
        let mut driver = Driver::playing(american(LAST_JUMP), seats);
        driver.shows(&format!("● {one}")).keys("⏎").shows(&format!("{one} wins!"));
        driver
            .shows(&format!("{other} has no pieces left."))
            .keys("n")
            .shows(&format!("● {other}"));
        assert!(driver.find(&format!("○ {one}")).y > driver.find(&format!("● {other}")).y);
        driver.shows("1 – 0").keys("⏎").shows(&format!("{other} wins!")).keys("n⏎");
        driver.shows(&format!("{one}  2 – 1  {other}")).keys("u⏎").shows("2 – 1");
    }
}

#[test]
fn a_series_goes_on_after_a_restart_and_against_the_computer() {
    let mut driver =
        Driver::playing(start(GameKind::Triangle), [Seat::HUMAN, Seat::Computer(Level::CLUB)]);
    driver
        .lacks("0 – 0")
        .keys("«resign»y")
        .shows("Computer wins!")
        .shows("You resigned.")
        .keys("n");
    driver.shows("■ You").shows("placed a piece on 1").shows("1 – 0").shows("game 2");
    driver.restart(StartScreen::Menu).keys("⏎").shows("■ You").shows("1 – 0").shows("game 2");
}

#[test]
fn the_end_card_outlasts_hasty_keys_and_each_button_works() {
    let ended = || {
        let mut driver =
            Driver::playing(american(LAST_JUMP), [Seat::HUMAN, Seat::Computer(Level::MASTER)]);
        driver.keys("⏎");
        for _ in 0..10 {
            driver.pass(200).keys("⏎").shows("You win!").shows("Computer has no pieces left.");
        }
        driver
    };
    ended().pass(1000).keys("⏎").shows("○ You");
    ended().keys("→⏎").shows("You made no serious mistake.");
    ended().keys("←⏎").shows("OVERLEAP");
    ended().click("Menu").shows("OVERLEAP");
    ended().keys("⎋").lacks("Rematch").shows("You win!").keys("⏎").shows("Rematch");
    ended().keys("u").lacks("Game over").keys("r").shows("Game over");
}

#[test]
fn a_win_has_its_moment_which_ends_by_itself_or_at_a_key() {
    for key in ["", "⏎", "⎋", "←"] {
        let mut driver = Driver::playing(american(LAST_JUMP), HOT_SEAT);
        driver.set(|settings| settings.animation = true).keys("⏎").pass(400).pass(600);
        driver.shows("Player 1 wins!").shows("*").lacks("Rematch");
        driver.keys(key).pass(if key.is_empty() { 3000 } else { 0 }).shows("Rematch").lacks("*");
        assert_eq!(driver.app.next_update(), None);
    }
}

#[test]
fn my_games_shows_how_each_pair_stands_whoever_sat_where() {
    let mut driver = Driver::playing(american(LAST_JUMP), people(["Ann", "Ben"]));
    driver.keys("⏎n⏎n⏎");
    for (names, keys) in [(["Cy", "Ann"], "⏎"), (["Ben", "ann"], "⏎"), (["Ben", "Ann"], "⏎u")]
    {
        driver = driver
            .restart(StartScreen::Game(Box::new(Session::new(american(LAST_JUMP), people(names)))));
        driver.keys(keys);
    }
    driver
        .keys("q⟦My games⟧")
        .shows("6 saved")
        .shows("Ben  3 – 2  Ann")
        .shows("Cy  1 – 0  Ann")
        .shows("Ann v Ben");
    driver.resize(40, 12).keys("«tally»").shows("Ben  3 – 2  Ann");
}

#[test]
fn a_name_is_only_ever_text() {
    let odd = ["\x1b[2J\"]\\ {界界界} qqRy", &"long ".repeat(400)];
    for (columns, rows) in [(40, 12), (80, 24), (200, 56)] {
        let mut driver = Driver::playing(american(LAST_JUMP), people([odd[1], odd[0]]));
        driver
            .resize(columns, rows)
            .keys("⏎")
            .shows("long long long… wins!")
            .shows("Rematch")
            .lacks("\x1b");
        driver
            .keys("q")
            .click("My games")
            .shows("… v ")
            .keys("«tally»")
            .shows("1 – 0  \u{fffd}[2J")
            .keys("⎋⏎")
            .shows("\u{fffd}[2J\"]\\");
    }
}

#[test]
fn a_draw_is_offered_by_name() {
    let mut driver = Driver::playing(start(GameKind::American), people(["Ann", "Ben"]));
    driver
        .keys("«draw»")
        .shows("Ann offers a draw. Does Ben accept a draw?")
        .keys("y")
        .shows("It's a draw.")
        .shows("1 drawn");
}

#[test]
fn the_board_turns_to_the_mover_only_when_that_is_set() {
    for is_set in [false, true] {
        let mut driver = Driver::playing(start(GameKind::Simple), HOT_SEAT);
        let corner = driver.set(|settings| settings.turn_board = is_set).square(1);
        assert_eq!(driver.keys("11-15⏎").square(1) != corner, is_set);
        assert_eq!(driver.keys("u").square(1), corner);
    }
}

#[test]
fn a_click_that_makes_the_board_turn_moves_nothing() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.set(|settings| (settings.turn_board, settings.animation) = (true, true));
    driver.keys("11-15⏎").pass(500).keys("21-17⏎").pass(50);
    driver.click_at(driver.square(15)).pass(500).shows("played 21-17").shows("▸●◂");
}
