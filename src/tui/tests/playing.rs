//! The menu and the play screen.

use std::fs;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Driver, HOT_SEAT};
use crate::engine::ai::Level;
use crate::engine::tests::{american, at, start};
use crate::engine::{GameKind, Seat};
use crate::play::Session;
use crate::tui::StartScreen;

const MASTER: Seat = Seat::Computer(Level::MASTER);

#[test]
fn a_game_is_one_key_from_the_menu_and_continue_then_leads_it() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .lacks("Continue")
        .keys("⏎")
        .shows("Get one of your pieces")
        .keys("⏎")
        .shows("placed a piece on 9")
        .keys("q")
        .shows("▸ Continue");
    let mut again = driver.restart(StartScreen::Menu);
    again.shows("▸ Continue").shows("Triangle, move 2").keys("⏎").shows("Enter steps to 2.");
    assert!(again.keys("qq").app.is_finished);
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut driver = Driver::playing(american("B:W18,32:B1,14,15"), HOT_SEAT);
    assert_eq!(
        [14, 15, 1].map(|square| driver.shows("You must jump.").on(square)),
        ["!●!", "!●!", " ● "]
    );
    let before = driver.text();
    driver.keys("1-5⏎").shows("You must jump with 14 or 15").keys("ff");
    assert_eq!(driver.text(), before);
    let mut lone = Driver::playing(american("B:W32:B14"), HOT_SEAT);
    lone.click_at(lone.square(9)).shows("Men only move forwards").shows("▸●◂");
}

#[test]
fn a_chain_asks_only_where_there_is_a_choice_and_may_stop_in_simple_checkers() {
    Driver::playing(american("B:W14,23,32:B9"), HOT_SEAT)
        .shows("Enter takes 2 men.")
        .keys("⏎")
        .shows("played 9x18x27");
    Driver::playing(american("B:W14,22,23,32:B9"), HOT_SEAT)
        .keys("⏎")
        .shows("Keep jumping.")
        .keys("←⏎")
        .shows("played 9x18x27");
    let mut simple = Driver::playing(at(GameKind::Simple, "B:W14,23,32:B9"), HOT_SEAT);
    simple
        .keys("⏎")
        .shows("Jump on, or stop.")
        .keys("↓")
        .shows("Enter stops on 18.")
        .keys("⏎")
        .shows("played 9x18");
}

#[test]
fn no_single_key_throws_a_game_away() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.keys("11-15⏎");
    for keys in ["n⏎", "nn", "«resign»⏎", "«draw»⏎", "«resign»⎋"] {
        driver.keys(keys).lacks("Yes").shows("played 11-15").lacks("Game over");
    }
    driver
        .keys("«draw»→⏎")
        .shows("Both sides agreed")
        .keys("u«resign»y")
        .shows("Player 2 resigned");
}

#[test]
fn keys_answer_while_the_computer_thinks_and_a_stale_reply_is_never_played() {
    let mut driver = Driver::playing(start(GameKind::American), [Seat::HUMAN, MASTER]);
    driver.keys("11-15⏎").shows("thinking").keys("u").shows("Your move").lacks("thinking");
    std::thread::sleep(Duration::from_millis(200));
    driver
        .pass(5000)
        .shows("Your move")
        .lacks("played")
        .keys("9-13⏎⏎")
        .shows("the computer's turn")
        .keys("m")
        .shows("played");
}

#[test]
fn a_watched_game_pauses_steps_and_asks_before_it_is_lost() {
    let mut driver = Driver::playing(start(GameKind::Triangle), [MASTER; 2]);
    driver
        .keys("p")
        .pass(5000)
        .shows("Paused")
        .lacks("piece on 1")
        .keys("m")
        .shows("piece on 1")
        .pass(5000)
        .lacks("piece on 9");
    driver
        .keys("p")
        .pass(700)
        .shows("piece on 9")
        .keys("q")
        .shows("not saved")
        .keys("⎋s")
        .shows("Saved as")
        .keys("q")
        .shows("Continue");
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
    driver.keys("←").shows("Enter picks up").lacks("played");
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
    let error = fs::create_dir_all(home.path().join("data/games")).unwrap_err();
    let cause: String = crate::store::files::cause_first(&error.into()).chars().take(10).collect();
    let mut driver = Driver::in_home(
        home,
        StartScreen::Game(Box::new(Session::new(start(GameKind::Simple), HOT_SEAT))),
    );
    driver
        .keys("11-15⏎")
        .shows("Not saved: ")
        .shows(&cause)
        .keys("22-18⏎q")
        .shows("This game is not saved")
        .keys("⎋");
    fs::remove_file(driver.home.path().join("data")).unwrap();
    driver.keys("15x22⏎").lacks("Not saved").keys("q").shows("Simple checkers, move 2");
}

#[test]
fn the_clock_stops_behind_the_help() {
    let session = Session::new(start(GameKind::Simple), HOT_SEAT).with_clock("1+0".parse().ok());
    let mut driver = Driver::open(StartScreen::Game(Box::new(session)));
    driver
        .keys("11-15⏎")
        .pass(20_000)
        .shows("0:40")
        .keys("«how»")
        .pass(600_000)
        .keys("⎋")
        .shows("0:40")
        .pass(40_000)
        .shows("Player 2 ran out of time");
}

#[test]
fn keys_are_answered_while_the_disk_hangs_and_it_then_gets_every_move() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    let (release, held) = std::sync::mpsc::channel::<()>();
    let _hung =
        driver.app.cx.services.workers.io_job(move || held.recv_timeout(Duration::from_secs(30)));
    for key in "@1\n@9\n1-2\nuur".chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        driver.app.handle(Event::Key(code.into()), driver.now);
        driver.app.update(driver.now);
    }
    driver.app.draw(&mut driver.buffer);
    assert!(driver.text().contains("piece on 9"), "{}", driver.text());
    release.send(()).expect("a key waited for the disk");
    driver
        .restart(StartScreen::Menu)
        .shows("▸ Continue")
        .keys("⏎")
        .shows("piece on 9")
        .keys("r")
        .shows("stepped from 1 to 2");
}

#[test]
fn the_prompt_warns_of_a_move_that_draws_by_repetition() {
    let mut driver = Driver::playing(american("B:WK29:BK4"), HOT_SEAT);
    driver.keys("4-8⏎29-25⏎8-4⏎").lacks("draws").keys("25-29⏎4-8⏎29-25⏎8-4⏎");
    let warning = "steps to 29. That draws by repetition.";
    let mut warnings = (0..4).map(|_| (driver.keys("⇥").has("draws"), driver.has(warning)));
    assert_eq!(warnings.find(|&(is_warned, _)| is_warned), Some((true, true)));
    driver.keys("⏎").shows("Game over");
}

#[test]
fn news_hides_no_question_and_outlasts_it() {
    let mut driver = Driver::playing(start(GameKind::Triangle), HOT_SEAT);
    driver.keys("⏎«resign»").app.cx.warn("The disk is full.");
    driver.pass(0).shows("Resign for");
    driver.keys("⎋").lacks("Resign for").shows("disk is full");
}
