//! The menu and the play screen.

use std::fs;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Driver, HOT_SEAT};
use crate::engine::ai::Level;
use crate::engine::tests::{american, at, start};
use crate::engine::{GameKind, Who};
use crate::play::Session;
use crate::tui::Opening;

const MASTER: Who = Who::Computer(Level::Master);

#[test]
fn a_game_is_one_key_from_the_menu_and_continue_then_leads_it() {
    let mut driver = Driver::open(Opening::Menu);
    driver
        .lacks("Continue")
        .keys("⏎")
        .shows("Get one of your pieces")
        .keys("⏎")
        .shows("played @9")
        .keys("q")
        .shows("▸ Continue");
    let mut again = driver.restart(Opening::Menu);
    again.shows("▸ Continue").shows("Triangle, move 2").keys("⏎").shows("1. @1");
    assert!(again.keys("qq").app.is_finished);
}

#[test]
fn the_menu_remembers_its_choices() {
    let mut driver = Driver::open(Opening::Menu);
    driver.keys("↓↓↓↓←←←↓→→").click("Simple checkers").shows("Player 2");
    driver.restart(Opening::Menu).shows("▸ Simple checkers").shows("‹ 11 ›").lacks("Computer");
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut driver = Driver::playing(american("B:W18,32:B1,14,15"), HOT_SEAT);
    driver.shows("You must jump with 14 or 15.").shows("!(●)!");
    let before = driver.text();
    driver.keys("1-5⏎").shows("You must jump with 14 or 15").keys("⎋");
    assert_eq!(driver.text(), before);
    Driver::playing(american("B:W32:B14"), HOT_SEAT)
        .keys("⏎↓↓⏎")
        .shows("Men only move forwards")
        .shows(">●<");
}

#[test]
fn a_chain_goes_hop_by_hop_and_may_stop_in_simple_checkers() {
    Driver::playing(american("B:W14,23,32:B9"), HOT_SEAT)
        .keys("⏎⏎")
        .shows("Keep jumping, to 27.")
        .shows("×")
        .keys("⏎")
        .shows("9x18x27, taking 14 and 23");
    let mut simple = Driver::playing(at(GameKind::Simple, "B:W14,23,32:B9"), HOT_SEAT);
    simple
        .keys("⏎⇥⏎")
        .shows("Jump on to 27, or stop: Tab to 18 and Enter.")
        .keys("⇥⏎")
        .shows("Dark played 9x18, taking 14.");
}

#[test]
fn the_end_stays_until_it_is_undone_or_replayed() {
    let mut driver = Driver::playing(american("B:W18:B14"), [Who::Human, MASTER]);
    driver.keys("⏎⏎⏎⏎ ⎋").shows("Game over").shows("Dark wins").shows("Light has no pieces left");
    driver.keys("u").lacks("Game over").keys("r").shows("Game over").keys("n").shows("Light · You");
}

#[test]
fn no_single_key_throws_a_game_away() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎");
    for key in "nRD".chars() {
        driver
            .keys(&key.to_string())
            .shows("Press y for yes")
            .keys("⏎")
            .shows("1. 11-15")
            .lacks("Game over");
    }
    driver.keys("Dy").shows("Both sides agreed").keys("uRy").shows("Light resigned");
}

#[test]
fn keys_answer_while_the_computer_thinks_and_a_stale_reply_is_never_played() {
    let mut driver = Driver::playing(start(GameKind::American), [Who::Human, MASTER]);
    driver.keys("11-15⏎").shows("thinking").keys("u").shows("your move").lacks("thinking");
    std::thread::sleep(Duration::from_millis(200));
    driver
        .pass(5000)
        .shows("your move")
        .lacks("played")
        .keys("9-13⏎⏎")
        .shows("the computer's turn")
        .keys("m")
        .shows("Light played");
}

#[test]
fn a_watched_game_pauses_steps_and_asks_before_it_is_lost() {
    let mut driver = Driver::playing(start(GameKind::Triangle), [MASTER; 2]);
    driver
        .keys("p")
        .pass(5000)
        .shows("Paused")
        .lacks("@1")
        .keys("m")
        .shows("1. @1")
        .pass(5000)
        .lacks("@9");
    driver
        .keys("p")
        .pass(700)
        .shows("@9")
        .keys("q")
        .shows("not saved")
        .keys("⎋s")
        .shows("Saved as")
        .keys("q")
        .shows("Continue");
}

#[test]
fn an_animation_takes_each_piece_as_it_is_jumped_and_a_key_still_counts() {
    let mut driver = Driver::playing(american("B:W14,23,30:B9"), HOT_SEAT);
    driver.app.cx.preferences.settings.animation = true;
    driver.keys("9x27⏎");
    let lights = |driver: &mut Driver, time| driver.pass(time).text().matches("(○)").count();
    assert_eq!([lights(&mut driver, 50), lights(&mut driver, 100)], [3, 2]);
    assert!(driver.app.next_update().is_some());
    assert!(driver.keys("⏎").shows("Move 30 to").app.next_update().is_none());
}

#[test]
fn the_mouse_picks_and_moves_at_every_size() {
    for (columns, rows) in [(40, 12), (80, 24), (160, 52)] {
        let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
        let origin = driver.resize(columns, rows).keys("f").focus.unwrap();
        let target = driver.keys("⏎").focus.unwrap();
        driver
            .keys("⎋→")
            .click_at(origin)
            .click_at(target)
            .shows("Dark played")
            .resize(80, 24)
            .click("u undo")
            .lacks("Dark played");
    }
}

#[test]
fn pasted_text_and_key_releases_never_act_as_keys() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.send(Event::Paste("11-15\nqqRy".to_owned()));
    driver.send(Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char('q'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    driver.keys("←").shows("Pick a piece with Enter");
}

#[test]
fn a_small_window_says_what_it_needs_and_recovers() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver
        .resize(39, 12)
        .shows("Needs 40x12")
        .keys("⏎⏎")
        .resize(40, 12)
        .shows("Capture or block")
        .lacks("played");
}

#[test]
fn play_goes_on_when_nothing_can_be_saved() {
    let home = tempfile::tempdir().unwrap();
    for name in ["data", "config"] {
        fs::write(home.path().join(name), "in the way").unwrap();
    }
    let mut driver = Driver::in_home(
        home,
        Opening::Game(Box::new(Session::new(start(GameKind::Simple), HOT_SEAT))),
    );
    driver
        .keys("11-15⏎")
        .shows("Not saved: Not a directory")
        .keys("22-18⏎q")
        .shows("This game is not saved")
        .keys("⎋");
    fs::remove_file(driver.home.path().join("data")).unwrap();
    driver.keys("15x22⏎").lacks("Not saved").keys("q").shows("Simple checkers, move 2");
}

#[test]
fn the_clock_stops_behind_the_help() {
    let session = Session::new(start(GameKind::Simple), HOT_SEAT).with_clock("1+0".parse().ok());
    let mut driver = Driver::open(Opening::Game(Box::new(session)));
    driver
        .keys("11-15⏎")
        .pass(20_000)
        .shows("0:40")
        .keys("?")
        .pass(600_000)
        .keys("⎋")
        .shows("0:40")
        .pass(40_000)
        .shows("Light ran out of time");
}

#[test]
fn three_wins_suggest_the_next_level() {
    let mut home = tempfile::tempdir().unwrap();
    for round in 1..=3 {
        let session =
            Session::new(american("B:W18:B14"), [Who::Human, Who::Computer(Level::Casual)]);
        let mut driver = Driver::in_home(home, Opening::Game(Box::new(session)));
        driver.keys("⏎⏎").shows("Game over");
        if round == 3 {
            driver
                .shows("3 wins in a row. Press N to try Club.")
                .keys("N")
                .shows("Computer (Club)");
        }
        driver.app.finish();
        home = driver.home;
    }
}

#[test]
fn keys_are_answered_while_the_disk_hangs_and_it_then_gets_every_move() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    let (release, held) = std::sync::mpsc::channel::<()>();
    let _hung =
        driver.app.cx.room.workers.errand(move || held.recv_timeout(Duration::from_secs(30)));
    for key in "@1\n@9\n1-2\nuur".chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        driver.app.handle(Event::Key(code.into()), driver.now);
        driver.app.update(driver.now);
    }
    driver.app.draw(&mut driver.buffer);
    assert!(driver.text().contains("played @9"), "{}", driver.text());
    release.send(()).expect("a key waited for the disk");
    driver.restart(Opening::Menu).shows("▸ Continue").keys("⏎").shows("played @9").shows("1-2");
}
