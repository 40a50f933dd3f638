//! Files, the editor, and the coach.

use std::fs;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::{Driver, HOT_SEAT};
use crate::engine::coach::exercise::{Answer, Task};
use crate::engine::coach::lessons::{Lesson, LessonStep, lessons};
use crate::engine::coach::puzzles::puzzles;
use crate::engine::tests::{american, start};
use crate::engine::{Game, GameKind};
use crate::store::pdn_file::PdnFile;
use crate::tui::StartScreen;

pub fn club_file() -> StartScreen {
    StartScreen::File(PdnFile::of_text(
        "club.pdn",
        include_str!("../../../tests/fixtures/club.pdn").to_owned(),
    ))
}

#[test]
fn a_file_is_searched_stepped_through_and_played_on() {
    let mut driver = Driver::open(club_file());
    driver
        .shows("3 games")
        .keys("/winter light⏎")
        .shows("Winter")
        .keys("→")
        .shows("The usual start");
    driver
        .keys("↓")
        .shows("Light played 23-19")
        .shows("Quieter")
        .keys("←→")
        .shows("Light played 22-18");
    driver.keys("o⏎").shows("You must jump.").keys("⏎").shows("took 1").keys("q").shows("Continue");
}

#[test]
fn a_bad_game_opens_as_far_as_it_goes() {
    Driver::open(club_file())
        .shows("3 games")
        .keys("↓")
        .shows("ply 3, 9-13")
        .keys("⏎⇲")
        .shows("Light played 22-18");
}

#[test]
fn text_from_a_file_never_reaches_the_terminal_as_commands() {
    let text = "[Black \"\x1b]0;x\x07\u{9b}2J\"] {\x1b[31m\u{202e}red} 11-15".to_owned();
    let mut driver = Driver::open(StartScreen::File(PdnFile::of_text("\x1b[2J", text.repeat(2))));
    for keys in ["", "⏎", "c"] {
        let screen = driver.keys(keys).shows("2J").text();
        assert!(
            !screen
                .chars()
                .any(|letter| letter != '\n' && crate::engine::text::is_terminal_control(letter)),
            "{screen:?}"
        );
    }
}

#[test]
fn my_games_tallies_exports_and_asks_before_deleting() {
    let mut driver =
        Driver::playing(american("B:W18:B14"), [HOT_SEAT[0].clone(), "novice".parse().unwrap()]);
    let export = driver.home.path().join("out.pdn");
    driver
        .keys("i⏎q")
        .click("My games")
        .shows("won*")
        .shows("American v Level 6, Novice           1     0    0    1");
    for outcome in ["Exported", "exists already"] {
        driver
            .keys("«export»")
            .keys(&"⌫".repeat(60))
            .send(Event::Paste(export.display().to_string()))
            .keys("⏎")
            .shows(outcome);
    }
    assert!(fs::read_to_string(export).unwrap().contains("1. 14x23"));
    driver
        .keys("⏎→")
        .shows("The end: 1-0")
        .keys("↩")
        .shows("1 saved")
        .keys("x⎋")
        .shows("1 saved")
        .keys("xy")
        .shows("0 saved");
    assert!(driver.app.cx.services.game_store.paths().is_empty());
}

#[test]
fn the_editor_names_what_is_impossible_and_takes_and_gives_text() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .keys("«set up»")
        .keys("⏎⏎→⏎")
        .shows("can never pass")
        .keys("o")
        .lacks("Play on")
        .keys("u")
        .shows("■ reached the far end");
    driver
        .send(Event::Paste("B:W5:B30".to_owned()))
        .shows("the man on 30 stands on his crowning row");
    driver.send(Event::Paste("B:W5:B40".to_owned())).shows("\"40\" is not a square");
    driver
        .keys("«type»W:WK19,K23:B12,K28⏎«turn»«copy»")
        .shows("Copied")
        .shows("B:WK19,K23:B12,K28");
    assert_eq!(driver.app.cx.clipboard.as_deref(), Some("B:WK19,K23:B12,K28"));
    driver
        .keys("⎋")
        .send(Event::Paste("1. 11-15 22-18".to_owned()))
        .keys("⇲")
        .shows("Light played 22-18");
}

#[test]
fn a_position_in_the_making_has_no_winner() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("←«set up»«clear»").shows("The board is empty.").lacks("wins");
    driver.keys("↑⏎⏎").shows("Nothing to play yet: Dark has no pieces left.").lacks("wins");
    driver.keys("o").shows("Set up").keys("a").shows("Set up").keys("«copy»").shows("Copied");
}

#[test]
fn wherever_something_is_typed_the_key_that_clears_it_is_shown_and_works() {
    let playing = || Driver::playing(start(GameKind::American), HOT_SEAT);
    let menu = || Driver::open(StartScreen::Menu);
    let mut exporting = playing();
    exporting.keys("11-15⏎q⟦My games⟧").shows("1 saved");
    let fields = [
        (playing(), ""),
        (exporting, "«export»"),
        (menu(), "«open»"),
        (menu(), "⇥⏎"),
        (menu(), "«set up»«type»"),
        (Driver::open(club_file()), "/"),
        (menu(), "a;"),
        (menu(), "a«tags»⏎"),
    ];
    for (mut driver, keys) in fields {
        driver.keys(keys);
        for (columns, rows) in [(40, 12), (80, 24)] {
            driver.resize(columns, rows).keys("987").shows("987").shows("Ctrl-U clear");
            driver
                .send(Event::Key(KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL)))
                .lacks("987");
        }
    }
}

#[test]
fn threats_and_the_bar_come_on_request() {
    Driver::playing(american("W:W22,23,28,32:B5,9,14,15"), HOT_SEAT)
        .keys("t")
        .shows("Player 1 threatens this move. It gives one man to take two.")
        .keys("t")
        .lacks("threatens");
    Driver::playing(start(GameKind::Triangle), HOT_SEAT)
        .lacks("wins in")
        .keys("e")
        .shows("Player 1 wins in 21 moves");
}

#[test]
fn a_puzzle_refutes_a_wrong_try_and_remembers_a_solution() {
    let all = puzzles(GameKind::American);
    let line = |index: usize| {
        if let Task::Line(line) = &all[index].exercise.task { line.clone() } else { unreachable!() }
    };
    let solve = |driver: &mut Driver, index| {
        for right in line(index).iter().step_by(2) {
            driver.keys(&format!("{right}⏎"));
        }
    };
    let wrong =
        all[0].exercise.start.moves().into_iter().find(|&legal| legal != line(0)[0]).unwrap();
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .keys("←")
        .click("Solve puzzles")
        .keys("⏎")
        .keys(&format!("{wrong}⏎"))
        .shows("Not that one.")
        .keys("⏎");
    solve(&mut driver, 0);
    driver.shows("Solved!").shows("0 of 300 solved").keys("⏎");
    solve(&mut driver, 1);
    driver.shows("Solved!");
    driver
        .restart(StartScreen::Menu)
        .keys("←")
        .shows("1 solved")
        .click("Solve puzzles")
        .shows("1 of 300 solved");
}

fn in_the_smallest_window(lesson: &Lesson) -> Driver {
    let mut driver = Driver::open(StartScreen::Menu);
    let turns = GameKind::ALL.iter().take_while(|&&kind| kind != lesson.kind).count();
    driver.click("Learn the game").keys(&"→".repeat(turns)).click(&lesson.title).resize(40, 12);
    driver
}

#[test]
fn every_lessons_text_fits_the_smallest_window() {
    for lesson in lessons() {
        let mut driver = in_the_smallest_window(&lesson);
        for step in &lesson.steps {
            driver.shows(step.text.rsplit(' ').next().unwrap()).lacks("…").keys(">");
        }
    }
}

#[test]
fn a_lesson_is_played_on_the_board_and_ticked_off() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver
        .click("Learn the game")
        .keys("←")
        .click("The two-for-one shot")
        .keys("5-9⏎")
        .shows("Square 9 is taken")
        .keys("9-13⏎")
        .shows("not the move")
        .keys("⏎");
    driver.keys("14-18⏎9x25⏎").shows("The forced jump").keys("⏎19-15⏎24x8⏎").shows("Lesson done!");
    let all = lessons();
    let next =
        &all[1 + all.iter().position(|lesson| lesson.title == "The two-for-one shot").unwrap()];
    driver.keys("⏎").shows("step 1 of").shows(&next.steps[0].text);
    driver.keys("↩").shows("The two-for-one shot         ✓").shows(&format!("▸ {}", next.title));
}

#[test]
fn a_finished_lesson_gets_confetti_and_its_moral_fits_the_smallest_window() {
    for lesson in lessons() {
        let step = lesson.steps.len() - 1;
        let LessonStep { exercise, moral, .. } = lesson.steps[step].clone();
        let mut driver = in_the_smallest_window(&lesson);
        driver.set(|settings| settings.animation = true).keys(&">".repeat(step));
        let (mut game, engine) = (Game::new(exercise.start), driver.app.cx.services.engine.clone());
        while !exercise.is_complete(&game) {
            let right = exercise.solution(&game, &engine).unwrap();
            driver.keys(&format!("{right}⏎")).pass(1000);
            game.play(right).unwrap();
            let Answer::Reply(reply) = exercise.answer(&game, &engine) else { break };
            game.play(reply).unwrap();
        }
        let cheering = driver.pass(800).text();
        driver.pass(3000).shows("Lesson done!").shows(&moral);
        assert!(driver.text() != cheering && driver.app.next_update().is_none());
    }
}

#[test]
fn a_copy_from_any_screen_has_all_that_was_written() {
    let notes = [
        "{Above}",
        "[Black Elo \"1500\"]",
        "11-15! {Two\nlines}",
        "(1... 23-19 {Quieter})",
        "{Below}",
    ];
    let text = "{Above}\n[Black Elo \"1500\"]\n[Result \"1-0\"]\n11-15! {Two\nlines} 22-18 (23-19 {Quieter}) 1-0\n{Below}";
    let ways = [
        ("", "[Result \"1-0\"]"),
        ("va", "[Result \"1-0\"]"),
        ("e9-13⏎", "[Result \"1-0\"]"),
        ("o⏎9-13⏎", "[EarlierResult \"1-0\"]"),
    ];
    for (keys, result) in ways {
        let mut driver =
            Driver::open(StartScreen::File(PdnFile::of_text("notes.pdn", text.to_owned())));
        driver.shows("11-15").keys(keys).keys("c");
        let copied = driver.app.cx.clipboard.take().unwrap();
        for note in notes.iter().chain([&result]) {
            assert!(copied.contains(note), "after {keys:?}, no {note:?} in\n{copied}");
        }
    }
}
