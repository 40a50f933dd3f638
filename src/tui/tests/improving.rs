//! The opponent that suits a person, and what is kept of how they get on.

use super::{Driver, StartScreen};
use crate::engine::tests::american;
use crate::engine::{GameKind, Seat};
use crate::play::Session;

#[test]
fn the_opponent_follows_the_rating_of_whoever_plays() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.shows("- Suits you +").shows("Now level 6 of 20");
    driver
        .keys("⏎⏎")
        .shows("Novice")
        .shows("placed a piece on 9")
        .keys("Ry")
        .shows("Your rating is now")
        .shows("Next: Beginner.");
    driver.keys("n").shows("Beginner").shows("1 – 0").shows("placed a piece on 1").keys("q");

    let mut driver = driver.restart(StartScreen::Menu);
    driver
        .shows("▸ Continue")
        .keys("↑↑↑↑↑")
        .shows("Now level 3 of 20")
        .keys("p")
        .shows("0 won, 0 drawn, 1 lost")
        .shows("Rating, game by game");
    driver
        .keys("→")
        .shows("none yet")
        .keys("⎋wAnn⏎")
        .shows("Follows Ann's results")
        .shows("Now level 6 of 20");
    driver
        .keys("+")
        .shows("- Level 7 +")
        .keys("-")
        .shows("- Suits you +")
        .keys("---")
        .shows("- Beginner +");
    driver.restart(StartScreen::Menu).shows("- Beginner +");
}

#[test]
fn a_review_is_kept_with_its_game_and_its_blunder_comes_back() {
    let mut driver = Driver::playing(american("B:WK19:BK28"), [Seat::HUMAN; 2]);
    let saved = |driver: &Driver| {
        std::fs::read_to_string(&driver.app.cx.services.game_store.paths()[0]).unwrap()
    };
    driver.keys("28-24⏎19x28⏎v").shows("Player 1 stepped along the arrow").keys("⎋");
    let once = saved(&driver);
    assert!(once.contains("28-24?? {Blunder."), "{once}");
    assert!(
        Session::load(&driver.app.cx.services.game_store.paths()[0])
            .unwrap()
            .game()
            .outcome()
            .is_some()
    );

    driver.keys("qg").shows("1 saved").keys("v").shows("This move cost most").keys("⎋⎋");
    assert_eq!(saved(&driver), once);

    driver.set(|settings| settings.game = GameKind::American);
    let mut driver = driver.restart(StartScreen::Menu);
    driver
        .click("Solve puzzles")
        .shows("1 waiting")
        .click("Try again")
        .shows("You went along the arrow.");
    driver.keys("28-32⏎").shows("Solved!").keys("⏎").shows("0 waiting");
}
