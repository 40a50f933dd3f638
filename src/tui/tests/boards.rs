//! How boards are laid out, turned and moved on, and how an exercise answers a move.

use std::time::Duration;

use crossterm::event::MouseEventKind;

use super::{Driver, HOT_SEAT};
use crate::engine::tests::{after, american, at, start};
use crate::engine::{Game, GameKind, Move};
use crate::store::pdn_file::PdnFile;
use crate::tui::StartScreen;
use crate::tui::canvas::Ink;
use crate::tui::context::Context;
use crate::tui::exercise::{ExerciseLoop, Feedback, Judge, Judgement, Ruling};
use crate::tui::remark::Remark;

#[test]
fn a_checkerboard_takes_the_windows_height() {
    for (columns, rows, rows_a_square) in [(80, 24, 3), (120, 36, 4), (200, 56, 7)] {
        let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
        driver.resize(columns, rows).shows("Esc more").shows("Your move").shows("Enter picks up");
        assert_eq!(driver.square(1).y - driver.square(32).y, 7 * rows_a_square);
        assert_eq!([driver.on(1), driver.on(32)], [" ● ", " ○ "]);
    }
}

#[test]
fn a_long_row_shrinks_before_it_wraps_and_wraps_before_it_scrolls() {
    let row = |width: usize| {
        Driver::playing(at(GameKind::Triangle, &format!("T:{}", ".".repeat(width))), HOT_SEAT)
    };
    let pitch = |driver: &Driver| driver.square(2).x - driver.square(1).x;
    assert_eq!([9, 13, 20, 26].map(|width| pitch(&row(width))), [8, 6, 4, 3]);
    assert_eq!(row(26).square(26).y, row(26).square(1).y);
    assert!(row(64).square(64).y > row(64).square(1).y);
    assert_eq!(pitch(row(9).resize(200, 56)), 20);
    row(64).resize(40, 12).lacks("63").keys("⏎").shows("63");
}

#[test]
fn arrows_follow_the_picture_whichever_way_round_it_is() {
    for flips in ["", "f"] {
        for game in [start(GameKind::American), at(GameKind::Triangle, "T:T.T.T...S")] {
            let mut driver = Driver::playing(game, HOT_SEAT);
            let leftmost = driver.keys(flips).keys("←←←←").focus.unwrap();
            assert!(driver.keys("→").focus.unwrap().x > leftmost.x);
            assert_eq!(driver.keys("←").focus, Some(leftmost));
        }
    }
}

#[test]
fn numbers_show_on_a_small_board_when_they_are_needed() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    driver.lacks("29").keys("1").shows("29").keys("⎋").lacks("29").keys("a").shows("29");
    Driver::playing(start(GameKind::American), HOT_SEAT).resize(120, 36).shows("29");
    Driver::open(StartScreen::Menu)
        .keys("⟦Settings⟧↓↓↓↓↓")
        .lacks("29")
        .keys("→")
        .shows("always")
        .shows("29");
}

#[test]
fn simple_checkers_shows_the_steps_left_and_who_is_stuck() {
    let mut driver = Driver::playing(at(GameKind::Simple, "B:W21:B1,25,29,30"), HOT_SEAT);
    driver.shows("7 steps, 3 stuck").shows("5 steps left");
    assert_eq!([driver.on(25), driver.on(29)], ["=●="; 2]);
    driver.resize(40, 12).shows("● 7 steps").shows("○ 5 steps").shows("=●=");
}

#[test]
fn an_animation_takes_each_piece_as_it_is_jumped_and_a_key_still_counts() {
    let mut driver = Driver::playing(american("B:W14,23,29,30:B9"), HOT_SEAT);
    driver.set(|settings| settings.animation = true).keys("⏎");
    let jumped = |driver: &mut Driver, time| {
        driver.pass(time);
        [14, 23].map(|square| driver.on(square).contains('○'))
    };
    assert_eq!([jumped(&mut driver, 10), jumped(&mut driver, 290)], [[true, true], [false, true]]);
    assert!(driver.app.next_update().is_some());
    assert!(driver.keys("⏎").shows("Enter steps to").app.next_update().is_none());
}

#[test]
fn a_piece_leaps_over_the_other_and_a_crown_lands_last() {
    let mut row = Driver::playing(at(GameKind::Triangle, "T:..TS....."), HOT_SEAT);
    let standing = row.set(|settings| settings.animation = true).keys("→").find("▟  ▲");
    let aloft = row.keys("⏎").pass(255).find("^ ^");
    assert!(aloft.x > standing.x + 4 && aloft.y + 4 < standing.y, "{}", row.text());

    let mut board = Driver::playing(american("B:W5,6:B26"), HOT_SEAT);
    board.set(|settings| settings.animation = true).keys("26-31⏎").pass(210).lacks("♛");
    assert_eq!(board.pass(500).on(31), "·♛·");
}

#[test]
fn the_mouse_picks_and_moves_at_every_size() {
    for (columns, rows) in [(40, 12), (80, 24), (120, 36), (200, 56)] {
        for (game, [from, to]) in
            [(start(GameKind::American), [12, 16]), (at(GameKind::Triangle, "T:.T.T....S"), [2, 3])]
        {
            let mut driver = Driver::playing(game, HOT_SEAT);
            let [origin, target] = [from, to]
                .map(|square| driver.resize(columns, rows).keys("f").keys("f").square(square));
            driver.click_at(origin).lacks(&format!("-{to}")).click_at(target).resize(40, 12);
            driver
                .shows(&format!("played {from}-{to}"))
                .resize(80, 24)
                .click("u undo")
                .lacks("played");
        }
    }
}

#[test]
fn a_piece_follows_a_drag_and_moves_where_it_is_dropped() {
    let mut driver = Driver::playing(start(GameKind::American), HOT_SEAT);
    let [origin, far_off] = [11, 19].map(|square| driver.square(square));
    driver.mouse(MouseEventKind::Down, origin).mouse(MouseEventKind::Drag, far_off);
    assert_eq!(driver.on(19), " ● ");
    assert_eq!(
        driver.mouse(MouseEventKind::Up, far_off).shows("Pieces move diagonally").on(19),
        "   "
    );
    driver.drag(11, 12).lacks("played").drag(11, 15).shows("played 11-15");
    driver.drag(22, 18).drag(15, 22).shows("played 15x22");

    Driver::playing(at(GameKind::Simple, "B:W14,23,32:B9"), HOT_SEAT)
        .drag(9, 18)
        .drag(18, 27)
        .shows("played 9x18x27");
    let mut row = Driver::playing(at(GameKind::Triangle, "T:.T.TS...S"), HOT_SEAT);
    row.drag(2, 6).shows("Pieces move one square").drag(4, 6).shows("jumped from 4 to 6");
}

#[test]
fn in_the_editor_a_click_changes_a_piece_and_a_drag_carries_it() {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.keys("←«set up»").drag(1, 18);
    assert_eq!([driver.on(1), driver.on(18)], ["   ", " ● "]);
    assert_eq!(driver.click_at(driver.square(18)).on(18), " ○ ");
    assert_eq!(driver.keys("uu").on(1), " ● ");
}

#[test]
fn a_board_stays_the_same_way_round_from_screen_to_screen() {
    let games = [after(start(GameKind::American), "11-15"), after(start(GameKind::Triangle), "@1")];
    for (game, flips) in games.into_iter().flat_map(|game| [(game.clone(), ""), (game, "f")]) {
        for keys in ["a", "v", "E", "Ea", "va", "o↓↓←↑↑⏎"] {
            let mut driver = Driver::playing(game.clone(), HOT_SEAT);
            let is_flipped = |driver: &mut Driver| driver.square(1).x > driver.square(2).x;
            let before = is_flipped(driver.keys(flips));
            assert_eq!(is_flipped(driver.keys(keys)), before, "{flips}{keys}");
        }
    }
}

#[test]
fn the_review_and_the_viewer_both_show_the_selected_move_played() {
    let file = || StartScreen::File(PdnFile::of_text("one.pdn", "11-15 22-18 15x22".to_owned()));
    for keys in ["→→", "va→→"] {
        let mut driver = Driver::open(file());
        driver.keys(keys);
        assert_eq!([22, 18, 15].map(|square| driver.on(square)), [" · ", "·○·", " ● "], "{keys}");
    }
}

/// An exercise that a course judges. Its line is 14-18 23x14 9x18x25.
fn lesson() -> Driver {
    let mut driver = Driver::open(StartScreen::Menu);
    driver.click("Learn the game").keys("←").click("The two-for-one shot");
    driver
}

/// An exercise that the engine judges. 28-32 draws, and 28-24 loses to 19x28.
fn problem() -> Driver {
    let text = "[FEN \"B:WK19:BK28\"] 28-32 *".to_owned();
    let mut driver = Driver::open(StartScreen::File(PdnFile::of_text("problem", text)));
    driver.keys("g").shows("You play Dark");
    driver
}

#[test]
fn under_either_judge_the_reply_follows_one_pause_and_undo_takes_back_both_moves() {
    for (mut driver, tried, reply) in [(lesson(), "14-18", "23x14"), (problem(), "28-24", "19x28")]
    {
        driver.set(|settings| settings.animation = true).keys(tried).keys("⏎");
        driver.pass(449).shows(tried).lacks(reply);
        assert_eq!(driver.app.next_update(), Some(driver.now + Duration::from_millis(1)));
        driver.pass(1).shows(reply).keys("u").lacks(tried).lacks(reply);
    }
}

#[test]
fn under_either_judge_a_wrong_move_is_explained_and_can_be_tried_again() {
    let cases = [
        (lesson(), "9-13⏎", "not the move for this step", "14-18⏎9x25⏎", "The forced jump put him"),
        (problem(), "28-24⏎", "Not 28-24", "28-32⏎", "Right: 28-32"),
    ];
    for (mut driver, wrong, objection, right, praise) in cases {
        driver.keys(wrong).shows(objection).keys("u").lacks(objection).keys(right).shows(praise);
    }
}

/// Objects to 9-13, praises any other move, and replies with the first legal one.
struct ScriptedJudge;

impl Judge for ScriptedJudge {
    fn judge(&self, _: Game, tried: Move, after: &Game, _: &Context) -> Judgement {
        let feedback = match tried.to_string().as_str() {
            "9-13" => Feedback::Wrong(Remark::new(Ink::Bad.says("wrong"))),
            _ => Feedback::Right(Remark::new(Ink::Good.says("right"))),
        };
        Judgement::from(Ruling { feedback: Some(feedback), reply: Some(after.legal_moves()[0]) })
    }
}

#[test]
fn no_move_is_praised_after_a_wrong_one_until_that_is_taken_back() {
    let mut driver = Driver::open(StartScreen::Menu);
    let mut say = |exercise: &mut ExerciseLoop<ScriptedJudge>, written: &str| {
        exercise.play(exercise.game.position().read_move(written).unwrap(), &driver.app.cx);
        assert!(exercise.update(&mut driver.app.cx));
        exercise.feedback.clone().map(|mut verdict| verdict.sentences.remove(0).text)
    };
    let mut exercise = ExerciseLoop::with_judge(american("B:W32:B1,9"), ScriptedJudge);
    assert_eq!(say(&mut exercise, "9-13").as_deref(), Some("wrong"));
    assert_eq!(say(&mut exercise, "1-5"), None);
    exercise.take_back();
    assert_eq!(say(&mut exercise, "1-6"), None);
    exercise.restart();
    assert_eq!(say(&mut exercise, "1-5").as_deref(), Some("right"));
}

#[test]
fn in_a_lesson_a_key_cuts_the_pause_short_and_a_solved_step_can_be_restarted() {
    let mut driver = lesson();
    driver.set(|settings| settings.animation = true).keys("14-18⏎").shows("Right.").lacks("23x14");
    driver.keys("9").shows("23x14").keys("x25⏎").shows("The forced jump put him");
    driver.keys("u").lacks("14-18").lacks("The forced jump put him").shows("i hint");
}

#[test]
fn an_exercises_hint_gives_the_piece_and_then_the_move() {
    let mut driver = lesson();
    let is_marked = |driver: &Driver| [14, 18].map(|square| driver.on(square).contains(['»', '↖']));
    driver.keys("i").shows("Try the marked man.").lacks("arrow");
    assert_eq!(is_marked(&driver), [true, false]);
    driver.keys("i").shows("Step along the arrow. It gives one man to take two.");
    assert!(is_marked(&driver)[1]);
    driver.keys("⏎").shows("14-18").lacks("arrow");
}
