//! Every screen, with its styles. `INSTA_UPDATE=always cargo test` accepts a change.

use std::fmt::Write;

use super::studying::club_file;
use super::{Driver, HOT_SEAT};
use crate::engine::GameKind;
use crate::engine::tests::{after, american, at, start};
use crate::tui::StartScreen;

fn prepared(mut driver: Driver, prepare: impl FnOnce(&mut Driver) -> &mut Driver) -> Driver {
    prepare(&mut driver);
    driver
}

/// Each screen in a state that neither the weights nor the time can change.
pub fn every_screen() -> Vec<(&'static str, Driver)> {
    let menu = || Driver::open(StartScreen::Menu);
    let lost_ending = || {
        prepared(Driver::playing(american("W:WK23:BK28"), HOT_SEAT), |driver| {
            driver.keys("23-19⏎28-24⏎19x28⏎")
        })
    };
    let middle_game = after(american("W:WK4,21,22,23,26,28,30,32:B1,5,6,10,12,18,K29"), "23x14x7");
    vec![
        ("menu", menu()),
        (
            "triangle",
            prepared(
                Driver::playing(
                    after(start(GameKind::Triangle), "@1 @9 1-2 9-8 2-3 8-7 @1 7-6 3-4 6-5"),
                    HOT_SEAT,
                ),
                |driver| driver.keys("→"),
            ),
        ),
        (
            "wide_triangle",
            Driver::playing(
                at(GameKind::Triangle, &format!("T:T.T{}S.S", ".".repeat(58))),
                HOT_SEAT,
            ),
        ),
        (
            "simple",
            prepared(
                Driver::playing(at(GameKind::Simple, "B:W2,14,23,32:B9,30"), HOT_SEAT),
                |driver| driver.keys("⏎"),
            ),
        ),
        ("american", prepared(Driver::playing(middle_game, HOT_SEAT), |driver| driver.keys("⏎"))),
        ("game_over", lost_ending()),
        (
            "help",
            prepared(Driver::playing(start(GameKind::American), HOT_SEAT), |driver| {
                driver.keys("?")
            }),
        ),
        (
            "review",
            prepared(lost_ending(), |driver| driver.keys("v").shows("The game turned").keys("⇥")),
        ),
        (
            "analysis",
            prepared(
                Driver::playing(after(start(GameKind::Triangle), "@1 @9 1-2 9-8"), HOT_SEAT),
                |driver| driver.keys("a").shows("exact"),
            ),
        ),
        ("browser", prepared(Driver::open(club_file()), |driver| driver.shows("3 games\n"))),
        (
            "viewer",
            prepared(Driver::open(club_file()), |driver| driver.shows("3 games").keys("⏎→")),
        ),
        (
            "play_on",
            prepared(Driver::open(club_file()), |driver| driver.shows("3 games").keys("⏎o")),
        ),
        ("editor", prepared(menu(), |driver| driver.click("Set up a position").keys("gg"))),
        ("new_game", prepared(menu(), |driver| driver.click("More ways").keys("↓↓↓"))),
        ("names", prepared(menu(), |driver| driver.keys("nAnn⏎Be"))),
        ("settings", prepared(menu(), |driver| driver.click("Settings"))),
        ("lessons", prepared(menu(), |driver| driver.click("Learn the game"))),
        (
            "lesson",
            prepared(menu(), |driver| {
                driver.click("Learn the game").keys("←").click("First Position")
            }),
        ),
        (
            "progress",
            prepared(menu(), |driver| {
                driver.keys("⏎⏎").shows("placed a piece on 9").keys("Ryqp").shows("1 lost")
            }),
        ),
        ("puzzles", prepared(menu(), |driver| driver.click("Solve puzzles"))),
    ]
}

/// The text, then a letter for each cell's style, then what the letters stand for.
fn with_styles(driver: &Driver) -> String {
    let letters = || ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..='ÿ');
    let mut picture = driver.text();
    let mut styles = Vec::new();
    for row in driver.buffer.content.chunks(driver.buffer.area.width.into()) {
        for cell in row {
            let style = format!("{} on {} {:?}", cell.fg, cell.bg, cell.modifier);
            if !styles.contains(&style) {
                styles.push(style.clone());
            }
            let index = styles.iter().position(|known| *known == style).unwrap();
            picture.push(letters().nth(index).unwrap());
        }
        picture.push('\n');
    }
    for (style, letter) in styles.iter().zip(letters()) {
        writeln!(picture, "{letter}: {style}").unwrap();
    }
    picture
}

#[test]
fn screens_look_as_approved() {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        for (name, mut driver) in every_screen() {
            // The settings screen gives its file's path, which differs from run to run.
            driver.app.cx.folders = crate::store::Folders::default();
            let usual = with_styles(driver.draw());
            insta::assert_snapshot!(name, format!("{usual}\n{}", driver.resize(40, 12).text()));
        }
    });
}
