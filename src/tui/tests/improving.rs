//! The opponent that suits a person, and what is kept of how they get on.

use crossterm::event::{Event, KeyCode};

use super::{Driver, HOT_SEAT, StartScreen};
use crate::engine::tests::{american, start};
use crate::engine::{GameKind, Seat};
use crate::play::Session;
use crate::words::play::{BAR_UNRATES, HELP_UNRATES};

#[test]
fn the_opponent_follows_the_rating_until_a_level_is_chosen() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.shows("Difficulty").shows("‹ Level 6, Novice ›").keys("⏎⏎").shows("■ Level 6, Novice");
    driver.shows("placed a piece on 9").keys("«resign»y").shows("Your rating is now");
    driver.shows("Next: Level 3, Beginner.").keys("n").shows("▲ Level 3, Beginner").shows("1 – 0");
    driver.shows("placed a piece on 1").keys("q");

    let mut driver = driver.restart(StartScreen::Menu);
    driver.shows("▸ Continue").shows("‹ Level 3, Beginner ›").click("My progress");
    driver.shows("0 won, 0 drawn, 1 lost").keys("→").shows("to get a rating").keys("⎋");
    driver.keys("+").shows("‹ Level 4 ›").shows("Level 3 would suit you.");
    driver.keys("←").shows("It follows your results").keys("←←←").shows("‹ Level 1 ›");
    driver.restart(StartScreen::Menu).shows("‹ Level 1 ›");
}

#[test]
fn help_is_said_to_leave_a_game_unrated_when_first_taken_and_on_the_result_card() {
    for (game, size) in [("", (80, 24)), ("→", (80, 24)), ("", (160, 50))] {
        for help in ["i", "t", "u", "e"] {
            let mut driver = Driver::open(StartScreen::Menu);
            driver.resize(size.0, size.1).keys(game).keys("⏎");
            let play_on = |driver: &mut Driver| {
                while driver.has("Your move") && !driver.has("thinking") {
                    driver.app.handle(Event::Key(KeyCode::Enter.into()), driver.now);
                    driver.app.overlay = driver.app.draw(&mut driver.buffer);
                }
                driver.shows("Your move");
            };
            play_on(&mut driver);
            driver.lacks("unrated").keys(help).shows(if help == "e" {
                BAR_UNRATES
            } else {
                HELP_UNRATES
            });
            play_on(&mut driver);
            driver.keys(help).lacks("unrated").keys("«resign»y").shows("unrated: help used");
        }
    }
    Driver::playing(start(GameKind::Triangle), HOT_SEAT).keys("i").shows("arrow").lacks("unrated");
}

#[test]
fn a_newcomers_progress_has_a_next_step_and_fills_a_large_window() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.click("My progress").shows("Level 6, Novice suits you.").shows("▸ How to play Triangle");
    let text = driver.shows("Grade 5").resize(200, 56).text();
    let used_rows = text.lines().filter(|line| line.chars().count() > 100).count();
    assert!(used_rows > 35, "{text}");
    driver.keys("⏎").shows("step 1 of 5");
}

#[test]
fn a_review_is_kept_with_its_game_and_its_blunder_comes_back() {
    let mut driver = Driver::playing(american("B:WK19:BK28"), [Seat::HUMAN; 2]);
    let saved = |driver: &Driver| {
        std::fs::read_to_string(&driver.app.cx.services.game_store.paths()[0]).unwrap()
    };
    driver.keys("28-24⏎19x28⏎v").shows("Player 1 stepped along the arrow").keys("↩");
    let once = saved(&driver);
    assert!(once.contains("28-24?? {Blunder."), "{once}");
    assert!(
        Session::load(&driver.app.cx.services.game_store.paths()[0])
            .unwrap()
            .game()
            .outcome()
            .is_some()
    );

    driver.keys("q⟦My games⟧").shows("1 saved").keys("v").shows("This move cost most").keys("↩⎋");
    assert_eq!(saved(&driver), once);

    driver.app.cx.people.playing_mut().game = GameKind::American;
    let mut driver = driver.restart(StartScreen::Menu);
    driver
        .click("Solve puzzles")
        .shows("1 waiting")
        .click("Try again")
        .shows("You went along the arrow.");
    driver.keys("28-32⏎").shows("Solved!").keys("⏎").shows("0 waiting");
}
